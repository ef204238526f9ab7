package io.lakehouse.storage.s3;

import io.lakehouse.storage.aws.AwsAccess;
import io.lakehouse.storage.aws.AwsProperties;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.VendedAccess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Signs, sends and repeats requests. The SDK's own retries are off: it cannot repeat a download that breaks halfway or
 * renew vended credentials, and it would hide from a commit that an earlier try may have arrived.
 */
final class S3Calls {
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long MAX_PAUSE_MILLIS = 5000;
    private static final int MAX_RENEWALS = 2;

    /** For an endpoint that has never answered, and after time-outs, each of which is a long wait. */
    private static final int FEW_RETRIES = 2;

    private static final Duration FIRST_CONTACT_TIMEOUT = Duration.ofSeconds(4);
    private static final Duration RENEWAL_MARGIN = Duration.ofMinutes(5);
    private static final Duration RENEWAL_INTERVAL = Duration.ofSeconds(30);

    private final S3Service service;
    private final @Nullable VendedAccess vended;
    private long nextEarlyRenewal;

    /** One try. It must pass {@code signing} to the request as its override configuration. */
    interface Request<T> {
        T send(S3Client client, AwsRequestOverrideConfiguration signing) throws IOException;
    }

    S3Calls(S3Service service, @Nullable VendedAccess vended) {
        this.service = service;
        this.vended = vended;
    }

    AwsProperties properties(S3Location location) {
        return vended == null
                ? service.properties()
                : service.properties().overriddenBy(vended.properties(location.toString()));
    }

    S3Endpoint endpoint(S3Location location) {
        return service.endpoint(S3Endpoint.Address.of(properties(location), location));
    }

    /** Sends a request that changes nothing. */
    <T> T read(String action, S3Location location, Request<T> request) {
        return send(
                action,
                location,
                (client, signing) -> request.send(client, impatientAtFirst(location, signing)),
                failure -> {});
    }

    /** Sends a request that does no harm if it arrives twice. */
    <T> T write(String action, S3Location location, Request<T> request) {
        return write(action, location, request, failure -> {});
    }

    /** As {@link #write(String, S3Location, Request)}, and tells the observer of each try that fails. */
    <T> T write(String action, S3Location location, Request<T> request, Consumer<S3Failure> observer) {
        checkWritable(location);
        return send(action, location, request, observer);
    }

    static void checkWritable(S3Location location) {
        if (location.isGoogle()) {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY,
                    "Cannot write " + location + ": gs:// is read-only, since commits need a conditional write that"
                            + " is unproven on its S3 endpoint");
        }
    }

    private AwsRequestOverrideConfiguration impatientAtFirst(
            S3Location location, AwsRequestOverrideConfiguration signing) {
        return endpoint(location).wasReached()
                ? signing
                : signing.toBuilder()
                        .apiCallAttemptTimeout(FIRST_CONTACT_TIMEOUT)
                        .build();
    }

    private <T> T send(String action, S3Location location, Request<T> request, Consumer<S3Failure> observer) {
        int retries = 0;
        int renewals = 0;
        int silences = 0;
        while (true) {
            renewIfDue(location);
            AwsProperties properties = properties(location);
            S3Endpoint endpoint = service.endpoint(S3Endpoint.Address.of(properties, location));
            AwsCredentials credentials = credentials(location);
            S3Failure failure;
            try {
                service.countRequest();
                T result = request.send(endpoint.client(), signingWith(credentials));
                endpoint.markReached();
                return result;
            } catch (SdkException | IOException | UncheckedIOException | IllegalStateException e) {
                failure = S3Failure.of(e, location, endpoint);
            }
            observer.accept(failure);
            service.checkOpen();
            if (failure.status() != 0) {
                endpoint.markReached();
            }
            long allowed = properties.number(AwsProperties.RETRIES, AwsProperties.DEFAULT_RETRIES);
            boolean again = switch (failure.kind()) {
                case EXPIRED -> renewals++ < MAX_RENEWALS;
                case BUSY, BROKEN, UNREACHABLE ->
                    retries++ < (endpoint.wasReached() ? allowed : Math.min(allowed, FEW_RETRIES));
                case SILENT -> retries++ < allowed && silences++ < FEW_RETRIES;
                case NO_SUCH_FILE, DENIED, WRONG_KEY, UNTRUSTED, REFUSED, INTERRUPTED -> false;
            };
            if (!again) {
                // The SDK's exception is no cause, because it holds the reply, which may quote the session token.
                String reason = withoutSecrets(failure.reason(), credentials);
                throw new LakehouseException(failure.kind().code, "Cannot " + action + " " + location + ": " + reason);
            }
            if (failure.kind() == S3Failure.Kind.EXPIRED) {
                renew(location, credentials);
            } else {
                pause(retries);
            }
        }
    }

    private static AwsRequestOverrideConfiguration signingWith(AwsCredentials credentials) {
        return AwsRequestOverrideConfiguration.builder()
                .credentialsProvider(StaticCredentialsProvider.create(credentials))
                .build();
    }

    private AwsProperties vendedProperties(S3Location location) {
        return new AwsProperties(vended == null ? Map.of() : vended.properties(location.toString()));
    }

    private AwsCredentials credentials(S3Location location) {
        return AwsAccess.keysIn(vendedProperties(location))
                .orElseGet(() -> service.aws().credentials().resolveCredentials());
    }

    /** Of the threads that meet the same expired credentials, only the first renews them. */
    private synchronized void renew(S3Location location, AwsCredentials expired) {
        if (!credentials(location).equals(expired)) {
            return;
        }
        if (vended != null && AwsAccess.keysIn(vendedProperties(location)).isPresent()) {
            vended.renew();
        } else {
            service.aws().forgetCredentials();
        }
    }

    private void renewIfDue(S3Location location) {
        if (vended == null) {
            return;
        }
        long expiry = vendedProperties(location).number(AwsProperties.SESSION_TOKEN_EXPIRY, Long.MAX_VALUE);
        long now = System.currentTimeMillis();
        if (now < expiry - RENEWAL_MARGIN.toMillis()) {
            return;
        }
        synchronized (this) {
            if (now < nextEarlyRenewal) {
                return;
            }
            nextEarlyRenewal = now + RENEWAL_INTERVAL.toMillis();
            try {
                vended.renew();
            } catch (LakehouseException e) {
                if (now >= expiry) {
                    throw e;
                }
            }
        }
    }

    private static void pause(int retry) {
        long most = Math.min(MAX_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(retry - 1, Short.SIZE));
        Environment.system().sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(most / 2, most + 1)));
    }

    private static String withoutSecrets(String text, AwsCredentials credentials) {
        String secret = credentials.secretAccessKey();
        String clean = secret == null ? text : text.replace(secret, "***");
        return credentials instanceof AwsSessionCredentials session
                ? clean.replace(session.sessionToken(), "***")
                : clean;
    }
}
