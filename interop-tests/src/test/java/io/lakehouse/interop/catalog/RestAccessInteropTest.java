package io.lakehouse.interop.catalog;

import static io.lakehouse.sqllogic.catalog.Checks.fails;
import static io.lakehouse.sqllogic.catalog.Checks.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.lakehouse.sqllogic.catalog.Checks;
import io.lakehouse.sqllogic.write.Client;
import io.lakehouse.testing.S3Server;
import io.lakehouse.testing.catalog.Answer;
import io.lakehouse.testing.catalog.Faults;
import io.lakehouse.testing.catalog.RestServer;
import io.lakehouse.testing.catalog.Signatures;
import io.lakehouse.testing.catalog.Tokens;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Getting in to a REST catalog and its tables, and being told plainly why not. */
class RestAccessInteropTest {
    private static final String CREDENTIAL =
            "credential=" + Tokens.CLIENT + ":" + URLEncoder.encode(Tokens.SECRET, UTF_8);
    private static final String TOKEN_REQUEST = "POST .*/oauth/tokens";

    @TempDir
    Path warehouse;

    private RestServer server;

    @BeforeEach
    void start() {
        server = new RestServer(warehouse.toString());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private Client connect(String options) throws SQLException {
        return new Client("jdbc:lakehouse:" + server.address() + "?" + options);
    }

    @Test
    void aFixedTokenWorksUntilItExpiresAndIsNeverShown() throws SQLException, IOException {
        Tokens tokens = server.requireTokens();
        String token = tokens.issue();
        try (Client client = connect("token=" + token)) {
            client.execute("CREATE TABLE t AS SELECT 1 id");
            assertThat(client.connection().getMetaData().getURL()).doesNotContain(token);
            assertThat(client.rows("EXPLAIN ANALYZE SELECT * FROM t").toString())
                    .doesNotContain(token);
            assertThat(client.rows("SHOW token").toString()).doesNotContain(token);
            assertThat(client.rows("SELECT * FROM \"t$properties\"").toString()).doesNotContain(token);
            tokens.expireAll();
            assertThat(fails("28000", "did not accept the credentials", () -> client.execute("SHOW TABLES")))
                    .doesNotContain(token);
        }
        fails("28000", "did not accept the credentials", () -> connect(""));
        assertThat(fails("22023", "HTTP forbids", () -> connect("token=hidden%0Atext")))
                .doesNotContain("hidden");
    }

    @Test
    void aTokenThatExpiresJustBeforeACommitIsRenewed() throws SQLException {
        Tokens tokens = server.requireTokens();
        try (Client client =
                connect(CREDENTIAL + "&scope=lake&oauth2-server-uri=" + server.address() + "/idp/oauth/tokens")) {
            client.execute("CREATE TABLE t (id INT)");
            server.faults().inject(RestServer.COMMIT, 1, commit -> {
                tokens.expireAll();
                return commit.handle();
            });
            client.execute("INSERT INTO t VALUES (1)");
            server.faults().inject(RestServer.COMMIT, 1, Faults.instead(Answer.ofProxy(419)));
            client.execute("INSERT INTO t VALUES (2)");
            assertThat(client.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2");
        }
        assertThat(server.faults().requests("POST /idp/oauth/tokens"))
                .hasSize(3)
                .allMatch(request -> request.body().contains("scope=lake"));
    }

    @Test
    void aTokenNearItsEndIsRenewedBeforeItIsRefused() throws SQLException {
        server.requireTokens().announceLife(Duration.ZERO);
        try (Client client = connect(CREDENTIAL)) {
            client.execute("SHOW SCHEMAS");
        }
        assertThat(server.faults().requests(TOKEN_REQUEST))
                .hasSameSizeAs(server.faults().requests("GET .*"));
    }

    @Test
    void requestsAreSigned() throws SQLException {
        server.requireSignatures("s3tables");
        server.usePrefix("arn%3Aaws%3As3tables%3Abucket%2Fb");
        String options = "rest.sigv4-enabled=true&rest.signing-name=s3tables&token="
                + server.requireTokens().issue() + "&";
        try (Client client = connect(options + Signatures.URL_OPTIONS)) {
            server.faults().inject(RestServer.COMMIT, 1, Faults.instead(Answer.ofProxy(503)));
            run(client, "CREATE TABLE \"a b\" AS SELECT 'é' s", "SHOW SCHEMAS");
            assertThat(client.rows("SELECT s FROM \"a b\"")).containsExactly("é");
            client.execute("DROP TABLE \"a b\"");
        }
        fails(
                "28000",
                "did not accept",
                () -> connect(options + Signatures.URL_OPTIONS.replace(Signatures.SECRET, "wrong")));
    }

    @Test
    void vendedCredentialsOpenTheBucketAndAreRenewed() throws SQLException {
        try (S3Server s3 = S3Server.start()) {
            String bucket = "s3://" + s3.newBucket();
            server.close();
            server = new RestServer(bucket + "/wh");
            AtomicBoolean expired = new AtomicBoolean();
            server.editConfig(config -> {
                s3.options().forEach(config.withObjectProperty("defaults")::put);
                config.withArrayProperty("endpoints")
                        .add("GET /v1/{prefix}/namespaces/{namespace}/tables/{table}/credentials");
            });
            server.vend(reply -> {
                reply.putObject("config").put("s3.access-key-id", "config").put("s3.secret-access-key", "wrong");
                grant(reply, bucket, "wrong");
                ObjectNode keys = grant(reply, bucket + "/wh/main/t", S3Server.SECRET_KEY);
                if (expired.getAndSet(false)) {
                    keys.put("s3.secret-access-key", "stale").put("s3.session-token-expires-at-ms", "1");
                }
            });
            try (Client client = connect("s3.access-key-id=own&s3.secret-access-key=wrong&client.region=us-east-1")) {
                client.execute("CREATE TABLE t AS SELECT 1 id");
                expired.set(true);
                client.execute("INSERT INTO t VALUES (2)");
                assertThat(server.faults().requests("GET .*/t/credentials")).hasSize(1);
                assertThat(client.number("SELECT sum(id) FROM t")).isEqualTo(3);
                assertThatThrownBy(() -> client.execute("CREATE TABLE u AS SELECT 1 id"))
                        .hasMessageContaining(bucket + "/wh/main/u");
            }
        }
    }

    private static ObjectNode grant(ObjectNode reply, String prefix, String secret) {
        return reply.withArrayProperty("storage-credentials")
                .addObject()
                .put("prefix", prefix)
                .putObject("config")
                .put("s3.access-key-id", S3Server.ACCESS_KEY)
                .put("s3.secret-access-key", secret);
    }

    @Test
    void eachWayOfFailingToConnectHasItsOwnError() throws IOException {
        assertThat(fails("28000", "rejected the credential", () -> connect("credential=me:hunter2")))
                .doesNotContain("hunter2");
        server.faults()
                .inject("GET /v1/config", 1, Faults.instead(RestServer.error(403, "ForbiddenException", "Not you")));
        fails("42501", "denied access", () -> connect(""));
        server.faults()
                .inject("GET /v1/config", 1, Faults.instead(RestServer.error(404, "NoSuchWarehouseException", "")));
        fails("22023", "with the warehouse 'prod'", () -> connect("warehouse=prod"));
        fails("22023", "no Iceberg REST catalog", () -> new Client("jdbc:lakehouse:" + server.address() + "/api"));
        String dead = Checks.deadAddress();
        fails("08001", "connection was refused", () -> new Client("jdbc:lakehouse:" + dead));
        assertThat(fails(
                        "22023",
                        "user or password",
                        () -> new Client("jdbc:lakehouse:" + dead.replace("//", "//me:hunter2@"))))
                .doesNotContain("hunter2");
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String url = "jdbc:lakehouse:http://127.0.0.1:" + silent.getLocalPort() + "?catalog.timeout=1";
            fails("08001", "none came within 1 s", () -> new Client(url));
        }
    }

    @Test
    void aQueryThatWaitsForTheCatalogCanTimeOut() throws SQLException {
        CompletableFuture<Answer> never = new CompletableFuture<>();
        try (Client client = connect("catalog.timeout=600");
                Statement statement = client.connection().createStatement()) {
            server.faults().inject(".*/tables/t", 1, request -> never.join());
            statement.setQueryTimeout(1);
            fails("57014", "", () -> statement.execute("SELECT * FROM t"));
        } finally {
            never.complete(Answer.NONE);
        }
    }

    @Test
    void anUntrustedCertificateIsRefused() throws IOException, InterruptedException, GeneralSecurityException {
        Path file = warehouse.resolve("keys.p12");
        String password = "password";
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ", -1)));
        command.addAll(List.of("-storepass", password, "-keystore", file.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(file.toFile(), password.toCharArray()), password.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        HttpsServer https = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        https.setHttpsConfigurator(new HttpsConfigurator(context));
        https.start();
        try {
            fails(
                    "08001",
                    "not trusted",
                    () -> new Client("jdbc:lakehouse:https://127.0.0.1:"
                            + https.getAddress().getPort()));
        } finally {
            https.stop(0);
        }
    }

    @Test
    void noThreadOutlivesTheLastConnection() throws SQLException, InterruptedException {
        List<Thread> threads;
        try (Client second = connect("")) {
            connect("").close();
            second.execute("SHOW SCHEMAS");
            threads = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getThreadGroup() != null
                            && thread.getThreadGroup().getName().equals("lakehouse-http"))
                    .toList();
        }
        assertThat(threads).anyMatch(thread -> thread.getName().contains("Selector"));
        for (Thread thread : threads) {
            thread.join(Duration.ofSeconds(30).toMillis());
        }
        assertThat(threads).noneMatch(Thread::isAlive);
    }
}
