package io.lakehouse.storage.s3;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.StoredObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Lists keys as directories and files, through every page. A key that ends in a slash marks a directory. */
final class S3Listings {
    private static final int PAGE_KEYS = 1000;

    private final S3Calls calls;

    S3Listings(S3Calls calls) {
        this.calls = calls;
    }

    Listing children(S3Location directory, String after, int limit) {
        String prefix = directory.prefix();
        ListObjectsV2Request.Builder request = request(directory)
                .delimiter("/")
                .startAfter(after.isEmpty() ? null : prefix + after)
                // One more, for the directory's own marker.
                .maxKeys(Math.min(PAGE_KEYS - 1, limit) + 1);
        List<StoredObject> files = new ArrayList<>();
        List<String> directories = new ArrayList<>();
        forEachPage(directory, request, page -> {
            page.contents().stream()
                    .filter(object -> !object.key().endsWith("/"))
                    .forEach(object -> files.add(describe(directory, object)));
            page.commonPrefixes().stream()
                    .map(CommonPrefix::prefix)
                    .filter(child -> child.length() > prefix.length() + 1)
                    .forEach(child -> directories.add(child.substring(prefix.length(), child.length() - 1)));
            return files.size() + directories.size() < limit;
        });
        files.sort(Comparator.comparing(StoredObject::location));
        Listing listing =
                new Listing(files, directories.stream().distinct().sorted().toList());
        return listing.size() <= limit && after.isEmpty() ? listing : listing.after(after, limit);
    }

    /** Every key below the directory, markers included. */
    List<StoredObject> descendants(S3Location directory) {
        List<StoredObject> objects = new ArrayList<>();
        forEachPage(directory, request(directory), page -> {
            page.contents().forEach(object -> objects.add(describe(directory, object)));
            return true;
        });
        return objects;
    }

    boolean holdsAnyKey(S3Location directory) {
        List<S3Object> found = new ArrayList<>();
        forEachPage(directory, request(directory).maxKeys(1), page -> !found.addAll(page.contents()));
        return !found.isEmpty();
    }

    /** Keys come URL-encoded, since XML cannot hold every character that a key can. The SDK decodes them. */
    private static ListObjectsV2Request.Builder request(S3Location directory) {
        return ListObjectsV2Request.builder()
                .bucket(directory.bucket())
                .prefix(directory.prefix())
                .encodingType(EncodingType.URL);
    }

    /** Goes on while the visitor returns true. */
    private void forEachPage(
            S3Location directory, ListObjectsV2Request.Builder request, Predicate<ListObjectsV2Response> visitor) {
        ListObjectsV2Response page = fetchPage(directory, request, null);
        while (visitor.test(page) && page.isTruncated()) {
            String token = page.nextContinuationToken();
            if (token == null || token.isEmpty() || token.equals(page.continuationToken())) {
                throw new LakehouseException(
                        ErrorCode.IO, "Cannot list " + directory + ": the store gives no way to the next page");
            }
            page = fetchPage(directory, request, token);
        }
    }

    private ListObjectsV2Response fetchPage(
            S3Location directory, ListObjectsV2Request.Builder request, @Nullable String token) {
        ListObjectsV2Response page = calls.read(
                "list",
                directory,
                (client, signing) -> client.listObjectsV2(request.overrideConfiguration(signing)
                        .continuationToken(token)
                        .build()));
        if (page.isTruncated() == null) {
            throw new LakehouseException(
                    ErrorCode.IO,
                    "Cannot list " + directory + ": the endpoint " + calls.endpoint(directory)
                            + " does not answer as S3 does");
        }
        return page;
    }

    private static StoredObject describe(S3Location directory, S3Object object) {
        return new StoredObject(
                directory.withKey(object.key()).toString(),
                object.size(),
                object.lastModified(),
                S3Downloads.versionOf(object.eTag()));
    }
}
