package io.lakehouse.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.StoredObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/**
 * The writes that decide commits and leases.
 *
 * <p>A failed condition is no proof that a rival won: the reply to an earlier try may have been lost, here or in a
 * proxy. So the object is read back after every failed condition and every doubt. And since some stores accept the
 * condition and ignore it, each bucket must first refuse a write that it should refuse.
 */
final class ConditionalWrites {
    private final S3Calls calls;
    private final S3Uploads uploads;
    private final S3Downloads downloads;
    private final Consumer<S3Location> deleter;

    private record Condition(String header, String value) {
        static final Condition ABSENT = new Condition("If-None-Match", "*");

        static Condition version(String version) {
            return new Condition("If-Match", '"' + version + '"');
        }

        void addTo(PutObjectRequest.Builder request) {
            if (equals(ABSENT)) {
                request.ifNoneMatch(value);
            } else {
                request.ifMatch(value);
            }
        }
    }

    ConditionalWrites(S3Calls calls, S3Uploads uploads, S3Downloads downloads, Consumer<S3Location> deleter) {
        this.calls = calls;
        this.uploads = uploads;
        this.downloads = downloads;
        this.deleter = deleter;
    }

    boolean putIfAbsent(S3Location location, byte[] content) {
        prove(location, Condition.ABSENT);
        return put(location, content, Condition.ABSENT);
    }

    boolean replaceIfUnchanged(S3Location location, String version, byte[] content) {
        prove(location, Condition.version("0".repeat(32)));
        return put(location, content, Condition.version(version));
    }

    private boolean put(S3Location location, byte[] content, Condition condition) {
        String token = S3Uploads.newToken();
        List<S3Failure> failures = new ArrayList<>();
        try {
            String version = uploads.put(
                    location,
                    content,
                    content.length,
                    request -> condition.addTo(request.metadata(Map.of(S3Uploads.TOKEN, token))),
                    failures::add);
            downloads.keep(
                    location, new StoredObject(location.toString(), content.length, Instant.EPOCH, version), content);
            return true;
        } catch (LakehouseException e) {
            boolean inDoubt = failures.stream().anyMatch(S3Failure::mayHaveTakenEffect);
            boolean rejected = failures.stream().anyMatch(ConditionalWrites::isRejection);
            if (!inDoubt && !rejected) {
                throw e;
            }
            Optional<S3Downloads.Download> stored = readBack(location, e);
            if (stored.isPresent() && isOurs(stored.get(), token, content, inDoubt)) {
                return true;
            }
            // What replaced an object may have replaced ours, but an object that was only created stays as it is.
            if (!inDoubt || (stored.isPresent() && condition.equals(Condition.ABSENT))) {
                return false;
            }
            throw unknown(location, e);
        }
    }

    /** {@code If-Match} on a missing object gives 404. */
    private static boolean isRejection(S3Failure failure) {
        return failure.status() == S3Failure.PRECONDITION_FAILED || failure.kind() == S3Failure.Kind.NO_SUCH_FILE;
    }

    /** An object without a token is another engine's, or lies in a store that drops metadata; its bytes then decide. */
    private static boolean isOurs(S3Downloads.Download stored, String token, byte[] content, boolean inDoubt) {
        String found = stored.metadata().get(S3Uploads.TOKEN);
        if (found != null) {
            return found.equals(token);
        }
        return inDoubt && content.length > 0 && Arrays.equals(stored.bytes(), content);
    }

    private Optional<S3Downloads.Download> readBack(S3Location location, LakehouseException failure) {
        boolean interrupted = Thread.interrupted();
        try {
            return downloads.find(location, null);
        } catch (LakehouseException e) {
            e.addSuppressed(failure);
            throw unknown(location, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static LakehouseException unknown(S3Location location, LakehouseException cause) {
        return new LakehouseException(
                ErrorCode.COMMIT_UNKNOWN, location + " may or may not have been written. " + cause.getMessage(), cause);
    }

    /** The trial object lies beside the target, where the credentials are sure to reach. */
    private void prove(S3Location target, Condition failing) {
        calls.endpoint(target).proveOnce(failing.header() + " " + target.bucket(), () -> {
            S3Location trial = target.sibling("." + S3Uploads.newToken() + ".tmp");
            byte[] content = "A trial of conditional writes. It can be deleted.".getBytes(UTF_8);
            uploads.put(trial, content, content.length);
            try {
                if (!isRefused(trial, content, failing)) {
                    throw new LakehouseException(
                            ErrorCode.UNSUPPORTED,
                            "Cannot commit " + target + ": the endpoint " + calls.endpoint(target)
                                    + " does not honour " + failing.header()
                                    + ", so writers could overwrite each other's commits");
                }
            } finally {
                removeTrial(trial);
            }
        });
    }

    private boolean isRefused(S3Location trial, byte[] content, Condition failing) {
        List<Integer> statuses = new ArrayList<>();
        try {
            uploads.put(trial, content, content.length, failing::addTo, failure -> statuses.add(failure.status()));
            return false;
        } catch (LakehouseException e) {
            if (!statuses.contains(S3Failure.PRECONDITION_FAILED) && !statuses.contains(S3Failure.NOT_IMPLEMENTED)) {
                throw e;
            }
            return statuses.contains(S3Failure.PRECONDITION_FAILED);
        }
    }

    /** A writer that may not delete can still commit. */
    private void removeTrial(S3Location trial) {
        try {
            deleter.accept(trial);
        } catch (LakehouseException e) {
            LoggerFactory.getLogger(ConditionalWrites.class).debug("{}", e.getMessage());
        }
    }
}
