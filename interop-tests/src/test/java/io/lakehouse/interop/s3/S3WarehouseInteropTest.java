package io.lakehouse.interop.s3;

import static io.lakehouse.interop.s3.Bucket.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.testing.FaultProxy.Handler;
import io.lakehouse.testing.HttpMessage;
import io.lakehouse.testing.S3Server;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A warehouse in a bucket, through JDBC: faults, requests, secrets and spellings. */
class S3WarehouseInteropTest {
    private static final String VARIANTS = "io.lakehouse.interop.s3.Bucket#variants";

    private static final List<Handler> FAULTS = List.of(
            Handler.answer(HttpMessage.s3Error(500, "InternalError")),
            Handler.answer(HttpMessage.s3Error(503, "SlowDown")),
            Handler.answer(HttpMessage.s3Error(409, "ConditionalRequestConflict")),
            Handler.answer(HttpMessage.s3Error(400, "ExpiredToken")),
            Handler.answerAfterwards(HttpMessage.s3Error(500, "InternalError")),
            Handler.LOSE_REQUEST,
            Handler.LOSE_REPLY,
            Handler.CUT_REPLY);

    @AutoClose
    private static final S3Server SERVER = S3Server.start();

    @AutoClose
    private final Bucket bucket = new Bucket(SERVER);

    /** Every commit meets one of the faults in turn, and other requests meet them at random. */
    @ParameterizedTest
    @MethodSource(VARIANTS)
    void faultsLoseAndDoubleNothing(TableVariant variant) throws SQLException {
        Random random = new Random(variant.name().hashCode());
        Set<String> hit = ConcurrentHashMap.newKeySet();
        AtomicInteger commitFaults = new AtomicInteger();
        try (Connection connection = bucket.connect(variant.urlOptions())) {
            run(connection, "CREATE TABLE t AS SELECT 0 AS id, 0 AS n");
            AtomicInteger round = new AtomicInteger();
            bucket.proxy.setHandler((request, server) -> {
                Handler handler = Handler.PASS;
                if (request.header("If-None-Match").isPresent() && hit.add(request.target())) {
                    commitFaults.incrementAndGet();
                    handler = FAULTS.get(round.get() - 1);
                } else if (random.nextInt(12) == 0 && hit.add(request.target())) {
                    handler = FAULTS.get(random.nextInt(FAULTS.size()));
                }
                return handler.handle(request, server);
            });
            List<String> expected = new ArrayList<>(List.of("0 " + FAULTS.size()));
            while (round.get() < FAULTS.size()) {
                int id = round.incrementAndGet();
                run(connection, "INSERT INTO t VALUES (" + id + ", 0)", "UPDATE t SET n = n + 1 WHERE id = 0");
                expected.add(id + " 0");
            }
            assertThat(run(connection, "SELECT * FROM t ORDER BY id")).isEqualTo(expected);
            assertThat(commitFaults).hasValueGreaterThanOrEqualTo(2 * FAULTS.size());
        }
    }

    @ParameterizedTest
    @MethodSource(VARIANTS)
    void aWarmPointQueryMakesFewRequestsAndSeesEveryCommit(TableVariant variant) throws SQLException {
        String query = "SELECT n FROM shop.t WHERE id = 777";
        try (Connection reader = bucket.connect("");
                Connection writer = bucket.connect(variant.urlOptions())) {
            run(writer, "CREATE SCHEMA shop");
            run(writer, "CREATE TABLE shop.t AS SELECT id, 0 AS n FROM generate_series(1, 1000) g(id)");
            // Past version 10, whose name sorts before that of version 9 in Iceberg.
            for (int n = 1; n <= 11; n++) {
                run(writer, "UPDATE shop.t SET n = n + 1 WHERE id = 777");
                assertThat(run(reader, query)).containsExactly(String.valueOf(n));
                bucket.proxy.takeRequests();
                assertThat(run(reader, query)).containsExactly(String.valueOf(n));
                assertThat(bucket.proxy.takeRequests()).hasSizeBetween(1, 4);
            }
            List<String> plan = run(reader, "EXPLAIN ANALYZE " + query);
            assertThat(plan.get(plan.size() - 1))
                    .matches("Object store: " + bucket.proxy.takeRequests().size()
                            + " requests, \\d+ bytes read, 0 bytes written");
        }
    }

    @Test
    void aScanFetchesOnlyItsColumnsAndEachByteOnce() throws SQLException {
        // Its other options keep the writer's cached bytes from the reader.
        try (Connection writer = bucket.connect("read_only=false")) {
            run(
                    writer,
                    "CREATE TABLE t AS SELECT id, md5(CAST(id AS VARCHAR)) AS wide FROM generate_series(1, 500000) g(id)");
        }
        long stored = bucket.files("main/t/data").stream()
                .mapToLong(StoredObject::length)
                .sum();
        try (Connection reader = bucket.connect("")) {
            assertThat(bytesRead(reader, "SELECT sum(id) FROM t")).isBetween(1L, stored / 3);
            assertThat(bytesRead(reader, "SELECT max(length(wide)) FROM t")).isBetween(stored / 2, stored);
            assertThat(bytesRead(reader, "SELECT max(length(wide)), sum(id) FROM t"))
                    .isZero();
            assertThat(run(reader, "SELECT count(DISTINCT wide), sum(id) FROM t"))
                    .containsExactly("500000 125000250000");
        }
    }

    private static long bytesRead(Connection connection, String query) throws SQLException {
        List<String> plan = run(connection, "EXPLAIN ANALYZE " + query);
        return Long.parseLong(plan.get(plan.size() - 1).replaceFirst(".* (\\d+) bytes read.*", "$1"));
    }

    /** Hadoop's engines write such paths. The table is created here, and its metadata is then respelt. */
    @Test
    void hadoopsSchemesInMetadataNameTheSameFiles() throws SQLException {
        try (Connection connection = bucket.connect("")) {
            String data = bucket.root.replaceFirst("s3", "s3n") + "/main/t/data";
            run(connection, "CREATE TABLE t TBLPROPERTIES ('write.data.path' = '" + data + "') AS SELECT 1 AS id");
            String file = bucket.root + "/main/t/metadata/v1.metadata.json";
            String metadata = new String(bucket.store().readAll(file), ISO_8859_1);
            bucket.store().replace(file, metadata.replace("s3://", "s3a://").getBytes(ISO_8859_1));

            run(
                    connection,
                    "INSERT INTO t VALUES (2)",
                    "SET vacuum_retention_check = false",
                    "VACUUM t RETAIN 0 HOURS");
            assertThat(run(connection, "SELECT * FROM t ORDER BY id")).containsExactly("1", "2");
            assertThat(run(connection, "SELECT _file FROM t")).allMatch(path -> path.startsWith("s3n://"));
            assertThat(bucket.files("main/t/data")).hasSize(2);
        }
    }

    @Test
    void aLocalWarehouseCopiesToABucketAndReadsItsFiles() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:temp:files?" + SERVER.urlOptions())) {
            for (String format : List.of("parquet", "csv")) {
                run(connection, "COPY (SELECT 7 AS id) TO '" + bucket.root + "/out/a." + format + "'");
                assertThat(run(
                                connection,
                                "SELECT id FROM read_" + format + "('" + bucket.root + "/out/*." + format + "')"))
                        .containsExactly("7");
            }
        }
    }

    @Test
    void googlesSchemeIsReadButNotWritten() throws SQLException {
        try (Connection writer = bucket.connect("");
                Connection reader = DriverManager.getConnection(bucket.url("").replace("s3://", "gs://"))) {
            run(writer, "CREATE TABLE t USING delta AS SELECT 1 AS id");
            assertThat(run(reader, "SELECT * FROM t")).containsExactly("1");
            for (String sql : List.of("INSERT INTO t VALUES (2)", "DROP TABLE t", "CREATE SCHEMA s")) {
                assertThatThrownBy(() -> run(reader, sql)).hasMessageContaining("gs:// is read-only");
            }
        }
    }

    @Test
    void withoutExternalAccessOnlyTheWarehouseIsReached() throws SQLException {
        try (Connection connection = bucket.connect("external_access=false")) {
            assertThat(run(connection, "CREATE TABLE t AS SELECT 1 AS id", "SELECT * FROM t"))
                    .containsExactly("1");
            assertThatThrownBy(() -> run(connection, "SELECT * FROM read_parquet('" + bucket.root + "2/x.parquet')"))
                    .hasMessageContaining("external_access is false");
            assertThat(run(connection, "DROP TABLE t PURGE", "SHOW TABLES")).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource(VARIANTS)
    void secretsAreShownAndStoredNowhere(TableVariant variant) throws SQLException {
        String token = "dummy-session-token";
        String options = variant.urlOptions() + "&s3.session-token=" + token;
        List<String> seen = new ArrayList<>();
        try (Connection connection = bucket.connect(options)) {
            run(connection, "CREATE TABLE t AS SELECT 1 AS id");
            for (String sql : List.of(
                    "SHOW ALL",
                    "SHOW \"s3.secret-access-key\"",
                    "SHOW CREATE TABLE t",
                    "EXPLAIN ANALYZE SELECT * FROM t")) {
                seen.addAll(run(connection, sql));
            }
            seen.add(connection.getMetaData().getURL());
            seen.add(connection.toString());
            assertThatThrownBy(() -> run(connection, "SET \"s3.session-token\" = '" + token + "'"))
                    .satisfies(error -> seen.add(error.getMessage()));
        }
        String url = bucket.url(options);
        for (DriverPropertyInfo property : DriverManager.getDriver(url).getPropertyInfo(url, new Properties())) {
            seen.add(property.value);
        }
        bucket.files("").forEach(file -> seen.add(new String(bucket.store().readAll(file), ISO_8859_1)));
        assertThat(String.join("\n", seen))
                .contains(S3Server.REGION)
                .doesNotContain(token, S3Server.SECRET_KEY, S3Server.ACCESS_KEY);
    }
}
