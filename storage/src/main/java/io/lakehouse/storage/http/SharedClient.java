package io.lakehouse.storage.http;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.work.OwnedThreads;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The one HTTP client of the JVM, which lives, with its threads, while anybody uses it. It is the JDK's, because that
 * never sends a POST twice by itself and never logs a header. It verifies certificates and host names, and follows no
 * redirect.
 */
final class SharedClient {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    /** Java 17 cannot close a client. Its thread joins the group of its creator, and ends when interrupted. */
    private static final ThreadGroup THREADS = new ThreadGroup("lakehouse-http");

    private static @Nullable SharedClient current;
    private static int users;

    private final OwnedThreads workers = new OwnedThreads(work -> new Thread(THREADS, work, "lakehouse-http"));
    private final ExecutorService executor = Executors.newCachedThreadPool(workers);
    private final Future<HttpClient> client = executor.submit(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .executor(executor)
            .build());

    private SharedClient() {}

    /** Each call needs one {@link #release}. */
    static synchronized SharedClient acquire() {
        if (current == null) {
            current = new SharedClient();
        }
        users++;
        return current;
    }

    static synchronized void release() {
        if (--users == 0) {
            requireNonNull(current).stop();
            current = null;
        }
    }

    /** The workers end first, since one of them may only now be starting the client's own thread. */
    private void stop() {
        executor.shutdownNow();
        workers.awaitEnd();
        THREADS.interrupt();
        Thread[] remaining = new Thread[THREADS.activeCount()];
        OwnedThreads.awaitEnd(Arrays.asList(remaining).subList(0, THREADS.enumerate(remaining)));
    }

    /** Cancelling the result abandons the exchange, even in the middle of the reply's body. */
    Future<HttpResponse<byte[]>> send(HttpRequest request) {
        return executor.submit(() -> client.get().send(request, HttpResponse.BodyHandlers.ofByteArray()));
    }
}
