package io.lakehouse.storage.s3;

import static java.util.stream.Collectors.groupingBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/** Deletes objects, singly or a thousand to a request. */
final class S3Deletes {
    private static final int BATCH_KEYS = 1000;

    private final S3Calls calls;

    S3Deletes(S3Calls calls) {
        this.calls = calls;
    }

    void delete(S3Location location) {
        // Without a key, the same request would delete the bucket.
        if (location.key().isEmpty()) {
            return;
        }
        try {
            calls.write(
                    "delete",
                    location,
                    (client, signing) -> client.deleteObject(request -> request.overrideConfiguration(signing)
                            .bucket(location.bucket())
                            .key(location.key())));
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
        }
    }

    void deleteAll(List<S3Location> locations) {
        // XML cannot carry control characters, and a parser may turn one line ending into another.
        locations.stream().filter(S3Deletes::needsOwnRequest).forEach(this::delete);
        locations.stream()
                .filter(location -> !needsOwnRequest(location))
                .collect(groupingBy(location -> location.withKey("")))
                .values()
                .forEach(inBucket -> {
                    for (int start = 0; start < inBucket.size(); start += BATCH_KEYS) {
                        deleteBatch(inBucket.subList(start, Math.min(inBucket.size(), start + BATCH_KEYS)));
                    }
                });
    }

    private static boolean needsOwnRequest(S3Location location) {
        return location.key().isEmpty() || location.key().chars().anyMatch(Character::isISOControl);
    }

    /** The reply is a success even if keys failed. Those are tried singly, which repeats or reports each. */
    private void deleteBatch(List<S3Location> batch) {
        S3Location first = batch.get(0);
        List<ObjectIdentifier> keys = batch.stream()
                .map(location -> ObjectIdentifier.builder().key(location.key()).build())
                .toList();
        List<S3Error> errors = calls.write(
                        "delete",
                        first,
                        (client, signing) -> client.deleteObjects(request -> request.overrideConfiguration(signing)
                                .bucket(first.bucket())
                                .delete(all -> all.objects(keys).quiet(true))))
                .errors();
        List<String> failed = errors.stream().map(S3Error::key).toList();
        batch.stream().filter(location -> failed.contains(location.key())).forEach(this::delete);
    }
}
