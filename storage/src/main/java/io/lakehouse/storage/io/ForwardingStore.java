package io.lakehouse.storage.io;

import static java.util.stream.Collectors.groupingBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** Passes every call on, to the store that is chosen for its location. */
public abstract class ForwardingStore implements ObjectStore {
    /** The store for a location that is about to be used. Throws to refuse it. */
    protected abstract ObjectStore storeFor(String location);

    @Override
    public abstract Executor background();

    @Override
    public abstract Traffic traffic();

    @Override
    public InputFile open(String location) {
        return storeFor(location).open(location);
    }

    @Override
    public InputFile open(String location, String version) {
        return storeFor(location).open(location, version);
    }

    @Override
    public byte[] readAll(String location) {
        return storeFor(location).readAll(location);
    }

    @Override
    public byte[] readAll(StoredObject file) {
        return storeFor(file.location()).readAll(file);
    }

    @Override
    public Optional<StoredObject> stat(String location) {
        return storeFor(location).stat(location);
    }

    @Override
    public Listing list(String directory) {
        return storeFor(directory).list(directory);
    }

    @Override
    public Listing listAfter(String directory, String after, int limit) {
        return storeFor(directory).listAfter(directory, after, limit);
    }

    @Override
    public List<StoredObject> listRecursively(String directory) {
        return storeFor(directory).listRecursively(directory);
    }

    @Override
    public OutputFile create(String location) {
        return storeFor(location).create(location);
    }

    @Override
    public OutputFile createReplacing(String location) {
        return storeFor(location).createReplacing(location);
    }

    @Override
    public boolean putIfAbsent(String location, byte[] content) {
        return storeFor(location).putIfAbsent(location, content);
    }

    @Override
    public void replace(String location, byte[] content) {
        storeFor(location).replace(location, content);
    }

    @Override
    public boolean replaceIfUnchanged(StoredObject seen, byte[] content) {
        return storeFor(seen.location()).replaceIfUnchanged(seen, content);
    }

    @Override
    public void delete(String location) {
        storeFor(location).delete(location);
    }

    @Override
    public void deleteIfUnchanged(StoredObject seen) {
        storeFor(seen.location()).deleteIfUnchanged(seen);
    }

    @Override
    public void syncDirectory(String directory) {
        storeFor(directory).syncDirectory(directory);
    }

    @Override
    public boolean isDirectory(String location) {
        return storeFor(location).isDirectory(location);
    }

    @Override
    public void createDirectory(String directory) {
        storeFor(directory).createDirectory(directory);
    }

    @Override
    public void deleteDirectory(String directory) {
        storeFor(directory).deleteDirectory(directory);
    }

    @Override
    public String canonical(String location) {
        return storeFor(location).canonical(location);
    }

    @Override
    public void checkAccess(String location) {
        storeFor(location).checkAccess(location);
    }

    @Override
    public boolean isRemote(String location) {
        return storeFor(location).isRemote(location);
    }

    @Override
    public void copy(StoredObject source, String target) {
        storeForBoth(source.location(), target).copy(source, target);
    }

    @Override
    public void moveDirectory(String source, String target) {
        storeForBoth(source, target).moveDirectory(source, target);
    }

    @Override
    public void deleteAll(List<String> locations) {
        locations.stream().collect(groupingBy(this::storeFor)).forEach(ObjectStore::deleteAll);
    }

    private ObjectStore storeForBoth(String source, String target) {
        ObjectStore store = storeFor(source);
        if (!store.equals(storeFor(target))) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, source + " and " + target + " are in different stores");
        }
        return store;
    }
}
