package io.lakehouse.storage.s3;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.io.Traffic;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** Buckets, at {@code s3://}, {@code s3a://}, {@code s3n://} and, for reading only, {@code gs://} locations. */
final class S3ObjectStore implements ObjectStore {
    private final S3Service service;
    private final S3Downloads downloads;
    private final S3Uploads uploads;
    private final S3Listings listings;
    private final S3Deletes deletes;
    private final ConditionalWrites conditionalWrites;

    S3ObjectStore(S3Service service, S3Calls calls) {
        this.service = service;
        downloads = new S3Downloads(service, calls);
        uploads = new S3Uploads(service, calls, downloads);
        listings = new S3Listings(calls);
        deletes = new S3Deletes(calls);
        conditionalWrites = new ConditionalWrites(calls, uploads, downloads, deletes::delete);
    }

    @Override
    public InputFile open(String location) {
        return open(location, "");
    }

    @Override
    public InputFile open(String location, String version) {
        return downloads.open(S3Location.parse(location), version);
    }

    @Override
    public byte[] readAll(String location) {
        return downloads.readAll(S3Location.parse(location));
    }

    @Override
    public byte[] readAll(StoredObject file) {
        return downloads.readAll(S3Location.parse(file.location()), file.version());
    }

    @Override
    public Optional<StoredObject> stat(String location) {
        return location.endsWith("/") ? Optional.empty() : downloads.stat(S3Location.parse(location));
    }

    @Override
    public Listing list(String directory) {
        return listAfter(directory, "", Integer.MAX_VALUE);
    }

    @Override
    public Listing listAfter(String directory, String after, int limit) {
        return listings.children(S3Location.parse(directory), after, limit);
    }

    @Override
    public List<StoredObject> listRecursively(String directory) {
        return listings.descendants(S3Location.parse(directory)).stream()
                .filter(object -> !object.location().endsWith("/"))
                .toList();
    }

    @Override
    public OutputFile create(String location) {
        return new S3OutputFile(fileToWrite(location), uploads, service.transfers());
    }

    @Override
    public boolean putIfAbsent(String location, byte[] content) {
        return conditionalWrites.putIfAbsent(fileToWrite(location), content);
    }

    @Override
    public void replace(String location, byte[] content) {
        uploads.put(fileToWrite(location), content, content.length);
    }

    @Override
    public boolean replaceIfUnchanged(StoredObject seen, byte[] content) {
        return conditionalWrites.replaceIfUnchanged(fileToWrite(seen.location()), seen.version(), content);
    }

    @Override
    public void copy(StoredObject source, String target) {
        uploads.copy(source, fileToWrite(target));
    }

    @Override
    public void delete(String location) {
        deletes.delete(S3Location.parse(location));
    }

    @Override
    public void deleteAll(List<String> locations) {
        deletes.deleteAll(locations.stream().map(S3Location::parse).toList());
    }

    @Override
    public boolean isDirectory(String location) {
        S3Location directory = S3Location.parse(location);
        return listings.holdsAnyKey(directory) || directory.key().isEmpty();
    }

    @Override
    public void createDirectory(String directory) {
        S3Location location = S3Location.parse(directory);
        if (!location.key().isEmpty()) {
            uploads.put(location.withKey(location.prefix()), new byte[0], 0);
        }
    }

    @Override
    public void deleteDirectory(String directory) {
        deleteAll(listings.descendants(S3Location.parse(directory)).stream()
                .map(StoredObject::location)
                .toList());
    }

    @Override
    public void moveDirectory(String source, String target) {
        throw new LakehouseException(
                ErrorCode.UNSUPPORTED, "Cannot move " + source + ": a bucket cannot rename a directory");
    }

    @Override
    public String canonical(String location) {
        return S3Location.parse(location).canonical();
    }

    @Override
    public boolean isRemote(String location) {
        return true;
    }

    @Override
    public Executor background() {
        return service.background();
    }

    @Override
    public Traffic traffic() {
        return service.traffic();
    }

    private static S3Location fileToWrite(String location) {
        S3Location file = S3Location.parse(location);
        S3Calls.checkWritable(file);
        if (file.key().equals(file.prefix())) {
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "Cannot write " + location + ": it names no file");
        }
        return file;
    }
}
