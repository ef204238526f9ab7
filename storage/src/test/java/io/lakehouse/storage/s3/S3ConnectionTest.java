package io.lakehouse.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.io.ByteRange;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.storage.warehouse.Warehouses;
import io.lakehouse.testing.FaultProxy;
import io.lakehouse.testing.FaultProxy.Handler;
import io.lakehouse.testing.HttpMessage;
import io.lakehouse.testing.S3Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What opening a warehouse in a bucket says when it cannot, and what closing one leaves. */
class S3ConnectionTest {
    private static final String PASSWORD = "dummy-password";
    private static final int MAX_POLLS = 1000;

    @AutoClose
    private static final S3Server SERVER = S3Server.start();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.before(SERVER.endpoint());

    private final Map<String, String> options = S3Server.optionsFor(proxy.endpoint());
    private String root = "s3://" + SERVER.newBucket() + "/wh";

    @Test
    void aWrongKeyIsNamedAtOnceAndNotShown() {
        options.put("s3.secret-access-key", "dummy-wrong");
        assertRefused(ErrorCode.UNAUTHENTICATED).hasMessageContaining("the secret key does not match");
        options.put("s3.access-key-id", "dummy-unknown");
        assertRefused(ErrorCode.UNAUTHENTICATED).hasMessageContaining("the access key is not known");
        options.remove("s3.secret-access-key");
        assertRefused(ErrorCode.INVALID_OPTION).hasMessageContaining("Give both");
        assertThat(proxy.takeRequests()).hasSize(2);
    }

    @Test
    void aMissingBucketIsNotTakenForAMissingFile() {
        root = "s3://missing/wh";
        assertRefused(ErrorCode.IO).hasMessageContaining("the bucket missing does not exist");
        try (ObjectStores stores = new ObjectStores(options)) {
            assertThatThrownBy(() -> stores.store().stat(root)).hasMessageContaining("does not exist");
        }
    }

    @Test
    void aDeniedPathIsNamed() {
        proxy.setHandler(Handler.answer(HttpMessage.s3Error(403, "AccessDenied")));
        assertRefused(ErrorCode.ACCESS_DENIED).hasMessageContaining(root + ": access to this path is denied");
        assertThat(proxy.takeRequests()).hasSize(1);
    }

    @Test
    void aDeadEndpointIsNamed() {
        proxy.close();
        assertRefused(ErrorCode.UNREACHABLE)
                .hasMessageContaining("the endpoint " + proxy.endpoint() + " cannot be reached");
    }

    @Test
    void anEndpointThatIsNotS3IsNotTakenForAnEmptyWarehouse() {
        proxy.setHandler(Handler.answer(HttpMessage.reply(200, "text/html", "<html><body>Hello</body></html>")));
        assertRefused(ErrorCode.IO).hasMessageContaining("does not answer as S3 does");
        proxy.setHandler(Handler.answer(HttpMessage.reply(404, "text/html", "Not found")));
        assertRefused(ErrorCode.IO).hasMessageContaining("refused the request (HTTP 404");
        options.put("s3.endpoint", "http://user:dummy-password@127.0.0.1");
        assertRefused(ErrorCode.INVALID_OPTION).hasMessageContaining("no user or password");
    }

    @Test
    void onlyATrustedCertificateOfTheRightHostIsSentAnything(@TempDir Path directory) throws Exception {
        Path keys = directory.resolve("keys.p12");
        Properties original = (Properties) System.getProperties().clone();
        try (FaultProxy secure = FaultProxy.before(SERVER.endpoint(), selfSigned(keys))) {
            String endpoint = secure.endpoint().toString();
            options.put("s3.endpoint", endpoint);
            assertRefused(ErrorCode.UNREACHABLE)
                    .hasMessageContaining("the TLS certificate of the endpoint " + endpoint);

            System.setProperty("javax.net.ssl.trustStore", keys.toString());
            System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
            options.put("s3.endpoint", endpoint.replace("127.0.0.1", "localhost"));
            assertRefused(ErrorCode.UNREACHABLE).hasMessageContaining("the TLS certificate");
            assertThat(secure.takeRequests()).isEmpty();

            options.put("s3.endpoint", endpoint);
            try (ObjectStores stores = new ObjectStores(options)) {
                assertThat(stores.store().putIfAbsent(root + "/file", new byte[] {7}))
                        .isTrue();
                assertThat(stores.store().readAll(root + "/file")).containsExactly(7);
            }
        } finally {
            System.setProperties(original);
        }
    }

    @Test
    void aSilentEndpointIsNamed() throws IOException {
        try (ServerSocket neverAccepting = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            options.put("s3.endpoint", "http://127.0.0.1:" + neverAccepting.getLocalPort());
            options.putAll(Map.of("s3.request-timeout", "1", "s3.retry.num-retries", "0"));
            assertRefused(ErrorCode.UNREACHABLE).hasMessageContaining("does not answer");
        }
    }

    /** Repeated, since closing races with the requests that fetch ahead. */
    @RepeatedTest(5)
    void closingLeavesNoThreadAndNoSocket() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (ObjectStores stores = new ObjectStores(options)) {
            stores.store().isDirectory(root);
            // S3Proxy uses the SDK too, and would start that library's threads by serving a file.
            proxy.setHandler(
                    (request, server) -> rangeOfZeros(request.header("Range").orElseThrow()));
            try (InputFile file = stores.store().open(root + "/file")) {
                file.prefetch(List.of(new ByteRange(0, 1), new ByteRange(2 << 20, 3 << 20)));
            }
            stores.store().background().execute(() -> {});
            assertThat(proxy.openConnections()).isPositive();
        }
        for (int polls = 0;
                polls < MAX_POLLS
                        && (proxy.openConnections() > 0 || !threadsSince(before).isEmpty());
                polls++) {
            Thread.sleep(10);
        }
        assertThat(proxy.openConnections()).isZero();
        assertThat(threadsSince(before)).isEmpty();
    }

    private static HttpMessage rangeOfZeros(String range) {
        int length = 4 << 20;
        String[] ends = range.substring("bytes=".length()).split("-", -1);
        int first = ends[0].isEmpty() ? length - Integer.parseInt(ends[1]) : Integer.parseInt(ends[0]);
        int last = ends[0].isEmpty() ? length - 1 : Integer.parseInt(ends[1]);
        byte[] body = new byte[last + 1 - first];
        List<String> headers =
                List.of("Content-Range: bytes " + first + "-" + last + "/" + length, "Content-Length: " + body.length);
        return new HttpMessage("HTTP/1.1 206 Partial Content", headers, body);
    }

    /** Leaves out the test server's: its workers, and Jetty's scheduler. */
    private static List<String> threadsSince(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .map(Thread::getName)
                .filter(name -> !name.startsWith("S3Proxy") && !name.startsWith("Scheduler-"))
                .toList();
    }

    private AbstractThrowableAssert<?, ? extends Throwable> assertRefused(ErrorCode code) {
        return assertThatThrownBy(() -> Warehouses.open(root, new ObjectStores(options), (store, location) -> store))
                .hasFieldOrPropertyWithValue("code", code)
                .satisfies(error -> {
                    StringWriter trace = new StringWriter();
                    error.printStackTrace(new PrintWriter(trace));
                    assertThat(trace.toString()).doesNotContain("dummy");
                });
    }

    private static SSLContext selfSigned(Path file) throws Exception {
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=127.0.0.1",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        PASSWORD)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }
}
