package io.lakehouse.storage.http;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.product.Product;
import io.lakehouse.storage.work.Checkpoints;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;

/**
 * A catalog's HTTP service. A request is given as a supplier, so that each try is signed afresh. A service that cannot
 * be reached is {@code UNREACHABLE}. Thread-safe.
 */
public final class Service implements AutoCloseable {
    public static final int DEFAULT_TIMEOUT_SECONDS = 30;

    private static final int MAX_TRIES = 6;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(25);
    private static final int REQUEST_TIMEOUT = 408;
    private static final int CANCELLATION_CHECK_MILLIS = 50;

    private final String name;
    private final Duration timeout;
    private final Predicate<Reply> isThrottled;
    private final Environment environment;
    private final SharedClient client;
    private final AtomicBoolean closed = new AtomicBoolean();

    /**
     * @param name what messages call it
     * @param options those of the connection
     * @param isThrottled whether a reply says that the request was turned away, and should come again later
     */
    public Service(String name, Map<String, String> options, Predicate<Reply> isThrottled, Environment environment) {
        this.name = name;
        this.timeout = timeoutOf(options);
        this.isThrottled = isThrottled;
        this.environment = environment;
        client = SharedClient.acquire();
    }

    /** How long a connection with these options waits for its catalog. */
    public static Duration timeoutOf(Map<String, String> options) {
        String seconds = options.get("catalog.timeout");
        return Duration.ofSeconds(seconds == null ? DEFAULT_TIMEOUT_SECONDS : Integer.parseInt(seconds.strip()));
    }

    /** Sends a request that changes nothing, again after a passing failure. The last reply may still be an error. */
    public Reply read(Supplier<Request> requests) {
        for (int tries = 1; ; tries++) {
            Request request = requests.get();
            try {
                Reply reply = exchange(request);
                if (tries == MAX_TRIES || !(isThrottled.test(reply) || isUndecided(reply))) {
                    return reply;
                }
            } catch (NoReply e) {
                if (tries == MAX_TRIES || e.code != ErrorCode.IO) {
                    throw new LakehouseException(e.code, describe(request, e), e.getCause());
                }
            }
            pause(tries);
        }
    }

    /**
     * Sends a request that changes something, again only if it was turned away. Fails with {@code COMMIT_UNKNOWN} if it
     * may have been carried out without our being told; after any other failure it was not.
     */
    public Reply write(Supplier<Request> requests) {
        for (int tries = 1; ; tries++) {
            Request request = requests.get();
            Reply reply;
            try {
                reply = exchange(request);
            } catch (NoReply e) {
                throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, describe(request, e), e.getCause());
            }
            if (isUndecided(reply)) {
                throw new LakehouseException(
                        ErrorCode.COMMIT_UNKNOWN, name + " answered " + request + " with status " + reply.status());
            }
            if (tries == MAX_TRIES || !isThrottled.test(reply)) {
                return reply;
            }
            pause(tries);
        }
    }

    /** Status 501 is certain: the service does not have the operation. */
    private static boolean isUndecided(Reply reply) {
        return reply.status() == REQUEST_TIMEOUT || (reply.status() >= 500 && reply.status() != 501);
    }

    private void pause(int tries) {
        long limit = FIRST_PAUSE.toMillis() << tries;
        environment.sleep(Duration.ofMillis(limit / 2 + Math.floorMod(environment.randomLong(), limit / 2)));
    }

    private Reply exchange(Request request) throws NoReply {
        if (closed.get()) {
            throw new LakehouseException(ErrorCode.CANCELLED, "The connection is closed");
        }
        Future<HttpResponse<byte[]>> pending = client.send(translate(request));
        try {
            HttpResponse<byte[]> response = await(pending);
            return new Reply(response.statusCode(), response.body());
        } catch (TimeoutException e) {
            throw new NoReply(ErrorCode.UNREACHABLE, "none came within " + timeout.toSeconds() + " s", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NoReply(ErrorCode.CANCELLED, "the thread was interrupted", e);
        } catch (ExecutionException e) {
            failIfNeverSent(request, e);
            throw new NoReply(ErrorCode.IO, String.valueOf(e.getCause()), e);
        } finally {
            pending.cancel(true);
        }
    }

    /** A statement that is only planning can be cancelled meanwhile. */
    private <T> T await(Future<T> pending) throws TimeoutException, InterruptedException, ExecutionException {
        long start = System.nanoTime();
        while (true) {
            try {
                return pending.get(CANCELLATION_CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (System.nanoTime() - start >= timeout.toNanos()) {
                    throw e;
                }
                Checkpoints.pass();
            }
        }
    }

    private void failIfNeverSent(Request request, Throwable failure) {
        String reason = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                reason = "its host name is unknown";
            } else if (cause instanceof SSLHandshakeException && reason == null) {
                reason = "TLS failed, or its certificate is not trusted (" + cause.getMessage() + ")";
            } else if (cause instanceof HttpConnectTimeoutException) {
                reason = "connecting timed out";
            } else if (cause instanceof ConnectException && reason == null) {
                reason = "the connection was refused";
            }
        }
        if (reason != null) {
            throw new LakehouseException(
                    ErrorCode.UNREACHABLE,
                    name + " cannot be reached at " + request.uri().getAuthority() + ": " + reason,
                    failure.getCause());
        }
    }

    private String describe(Request request, NoReply failure) {
        return name + " at " + request.uri().getAuthority() + " gave no answer to " + request + ": "
                + failure.getMessage();
    }

    private static HttpRequest translate(Request request) {
        HttpRequest.BodyPublisher body = request.body().length == 0
                ? HttpRequest.BodyPublishers.noBody()
                : HttpRequest.BodyPublishers.ofByteArray(request.body());
        HttpRequest.Builder builder = HttpRequest.newBuilder(request.uri())
                .method(request.method(), body)
                .header("User-Agent", Product.NAME + "/" + Product.VERSION);
        request.headers().forEach((header, value) -> {
            try {
                builder.setHeader(header, value);
            } catch (IllegalArgumentException e) {
                // The cause would quote the value.
                throw new LakehouseException(
                        ErrorCode.INVALID_OPTION,
                        "The header " + header + " is reserved, or its value has a character that HTTP forbids");
            }
        });
        return builder.build();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            SharedClient.release();
        }
    }

    /** The request may have arrived. */
    private static final class NoReply extends Exception {
        private final ErrorCode code;

        NoReply(ErrorCode code, String message, Throwable cause) {
            super(message, cause);
            this.code = code;
        }
    }
}
