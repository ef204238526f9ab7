package io.lakehouse.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.suite.GeneratedTable;
import io.lakehouse.benchmarks.tpch.Tpch;
import io.lakehouse.server.ConnectServer;
import io.lakehouse.testing.catalog.RestServer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The embedded engine judges what a real Spark Connect server answers and writes. */
class SparkConnectInteropTest {
    private static final String TOKEN = "open-sesame";

    @TempDir
    static Path directory;

    private static RestServer catalog;
    private static ConnectServer server;
    private static Connection embedded;
    private static Connection spark;

    @BeforeAll
    static void start() throws Exception {
        catalog = new RestServer(
                Files.createDirectory(directory.resolve("catalog")).toString());
        List<String> flags = List.of(
                // Compiling code takes longer than these few rows do.
                "-XX:TieredStopAtLevel=1",
                "-Dspark.sql.codegen.wholeStage=false",
                "-Dspark.connect.authenticate.token=" + TOKEN,
                "-Dspark.sql.catalog.lake=org.apache.iceberg.spark.SparkCatalog",
                "-Dspark.sql.catalog.lake.type=rest",
                "-Dspark.sql.catalog.lake.uri=" + catalog.address(),
                "-Dspark.sql.catalog.lake.io-impl=org.apache.iceberg.hadoop.HadoopFileIO");
        server = ConnectServer.start(directory.resolve("spark"), 2, flags);
        embedded = connect("");
        spark = connect(through(server.address()));
        for (String statement : lines("tables.sql")) {
            Sql.execute(embedded, statement);
        }
    }

    @AfterAll
    static void stop() throws SQLException {
        server.close();
        catalog.close();
        embedded.close();
        spark.close();
    }

    private static Connection connect(String options) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:lakehouse:" + directory.resolve("warehouse") + "?timezone=Europe/Paris" + options);
    }

    private static String through(String address) {
        return "&engine=spark&spark.remote=" + address + "/;token=" + TOKEN;
    }

    private static List<String> lines(String name) throws IOException {
        try (InputStream script = SparkConnectInteropTest.class.getResourceAsStream("/spark/" + name)) {
            return new String(script.readAllBytes(), UTF_8).lines().toList();
        }
    }

    static List<String> queries() throws IOException {
        return lines("queries.sql");
    }

    @ParameterizedTest
    @MethodSource("queries")
    void aQueryGivesTheSameTypesAndRows(String sql) throws SQLException {
        assertThat(rows(spark, sql)).isEqualTo(rows(embedded, sql));
    }

    @TestFactory
    Stream<DynamicTest> tpchGivesTheSameTypesAndRows() throws Exception {
        Tpch suite = new Tpch();
        for (GeneratedTable table : suite.tables(0.01)) {
            table.load(embedded, "iceberg");
        }
        return suite.queries().stream()
                .map(query -> DynamicTest.dynamicTest("Q" + query.name(), () -> {
                    query.setUpOn(embedded);
                    assertThat(rows(spark, query.sql())).isEqualTo(rows(embedded, query.sql()));
                }));
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void changesGiveTheSameCountsAndRows(String format) throws Exception {
        String here = format + "_here";
        String there = format + "_there";
        String note = format.equals("iceberg") ? "note VARCHAR DEFAULT 'none'" : "note VARCHAR";
        for (String table : List.of(here, there)) {
            Sql.execute(
                    embedded,
                    "CREATE TABLE " + table + " (id INT NOT NULL, amount DECIMAL(9,2), " + note + ") USING " + format);
            Sql.execute(
                    embedded,
                    "INSERT INTO " + table + " SELECT id, id * 1.25, 'first' FROM generate_series(1, 10) g(id)");
        }
        List<String> changes = new ArrayList<>(lines("changes.sql"));
        if (format.equals("iceberg")) {
            changes.add("DELETE FROM t WHERE id IN (SELECT k FROM u)");
            changes.add("DELETE FROM t WHERE id > (SELECT max(id) - 1 FROM t)");
        }
        for (String change : changes) {
            assertThat(update(spark, change.replaceAll("\\bt\\b", there)))
                    .as(change)
                    .isEqualTo(update(embedded, change.replaceAll("\\bt\\b", here)));
            assertThat(rows(embedded, "SELECT * FROM " + there + " ORDER BY id"))
                    .as(change)
                    .isEqualTo(rows(embedded, "SELECT * FROM " + here + " ORDER BY id"));
        }
    }

    @Test
    void sparkMakesTheCommit() throws SQLException {
        Sql.execute(spark, "CREATE TABLE written AS SELECT id FROM v");
        Sql.execute(spark, "MERGE INTO written w USING u ON w.id = u.k WHEN NOT MATCHED THEN INSERT VALUES (u.k)");

        assertThat(rows(spark, "SELECT summary['engine-name'] FROM \"written$snapshots\" ORDER BY committed_at")
                        .get(2))
                .containsExactly("spark");
    }

    @Test
    void aMergeReadsMembersOfTheSideThatItsOtherClausesLack() throws SQLException {
        Sql.execute(embedded, "CREATE TABLE nested AS SELECT id, 0 AS n FROM generate_series(1, 5, 4) g(id)");
        Sql.execute(spark, """
                MERGE INTO nested USING v ON nested.id = v.id
                WHEN MATCHED THEN UPDATE SET n = v.r.x + v.a[3]
                WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = -1""");

        assertThat(values(embedded, "SELECT n FROM nested ORDER BY id")).containsExactly("4", "-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "PARTITIONED BY (i)"})
    void aDeleteSparesTheRowsForWhichItsConditionIsNull(String partitioning) throws SQLException {
        Sql.execute(
                embedded, "CREATE OR REPLACE TABLE spared " + partitioning + " AS SELECT id, i FROM v WHERE i IS NULL");
        Sql.execute(embedded, "INSERT INTO spared VALUES (9, 7)");

        assertThat(update(spark, "DELETE FROM spared WHERE i <> 8")).isEqualTo(1);
        assertThat(values(embedded, "SELECT id FROM spared")).containsExactly("3");
    }

    @Test
    void aMergeOfDeltaIntoATableThatCopiesOnWriteIsRefused() throws SQLException {
        Sql.execute(
                embedded,
                "CREATE TABLE copied TBLPROPERTIES ('write.merge.mode'='copy-on-write') AS SELECT 1 AS id, 0 AS k");

        assertThatThrownBy(() -> update(
                        spark, "MERGE INTO copied c USING u ON c.id = u.id WHEN MATCHED THEN UPDATE SET k = u.k"))
                .isInstanceOf(SQLFeatureNotSupportedException.class)
                .hasMessageContaining("copy-on-write");
    }

    @Test
    void aDeltaPartitionKeepsAnInstantOfARepeatedHour() throws SQLException {
        Sql.execute(spark, "INSERT INTO parts SELECT id, 'a', tz FROM times WHERE id <= 2");

        assertThat(values(embedded, "SELECT tz FROM parts ORDER BY id"))
                .containsExactly("2024-10-27 02:30:00+01", "2024-10-27 02:30:00+02");
    }

    @Test
    void aBatchThatFailsMakesItsEarlierChangesOnce() throws SQLException {
        Sql.execute(embedded, "CREATE TABLE counter AS SELECT 1 AS n");
        try (Statement batch = spark.createStatement()) {
            batch.addBatch("UPDATE counter SET n = n + 1");
            batch.addBatch("UPDATE counter SET missing = 1");

            assertThat(catchThrowableOfType(BatchUpdateException.class, batch::executeBatch)
                            .getUpdateCounts())
                    .containsExactly(1);
        }
        assertThat(values(embedded, "SELECT n FROM counter")).containsExactly("2");
    }

    @Test
    void aPaddedColumnIsComparedAsItIsStored() throws Exception {
        Path log = Files.createDirectories(directory.resolve("warehouse/main/padded/_delta_log"));
        Sql.execute(embedded, "CREATE TABLE unpadded USING delta AS SELECT 'a' AS code");
        try (Stream<Path> files = Files.list(directory.resolve("warehouse/main/unpadded"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, log.resolveSibling(file.getFileName()));
            }
        }
        String first = "0".repeat(20) + ".json";
        String commit = Files.readString(directory.resolve("warehouse/main/unpadded/_delta_log/" + first));
        String asChar = "{\\\"__CHAR_VARCHAR_TYPE_STRING\\\":\\\"char(3)\\\"}";
        Files.writeString(log.resolve(first), commit.replace("metadata\\\":{}", "metadata\\\":" + asChar));

        assertThat(log.resolve(first)).content().contains("char(3)");
        assertThat(values(spark, "SELECT code || '.' FROM padded WHERE code <> 'a  '"))
                .containsExactly("a.");
    }

    @Test
    void aBackslashInAPathStaysOne() throws SQLException {
        assumeTrue(File.separatorChar == '/');
        Properties options = new Properties();
        options.putAll(Map.of("engine", "spark", "spark.remote", server.address() + "/;token=" + TOKEN));
        try (Connection odd = DriverManager.getConnection("jdbc:lakehouse:" + directory + "/a\\b `'#", options)) {
            Sql.execute(odd, "CREATE TABLE t AS SELECT 7 AS n");

            assertThat(values(odd, "SELECT n FROM t")).containsExactly("7");
        }
    }

    @Test
    void tablesOfACatalogAreFoundByTheNameThatItHasOnTheCluster() throws SQLException {
        String url = "jdbc:lakehouse:" + catalog.address() + "?spark.catalog=lake" + through(server.address());
        try (Connection rest = DriverManager.getConnection(url)) {
            Sql.execute(rest, "CREATE TABLE empty (id INT)");
            Sql.execute(rest, "CREATE TABLE stock (id INT, n INT)");
            Sql.execute(rest, "INSERT INTO stock SELECT 1, 10");
            Sql.execute(rest, """
                    MERGE INTO stock USING (VALUES (1), (2)) s(k) ON id = k
                    WHEN MATCHED THEN UPDATE SET n = n + 1 WHEN NOT MATCHED THEN INSERT VALUES (k, 0)""");
            assertThat(values(rest, "SELECT n FROM stock ORDER BY id")).containsExactly("11", "0");

            Sql.execute(rest, "SET spark.catalog = pond");
            assertThatThrownBy(() -> rows(rest, "SELECT n FROM stock")).hasMessageContaining("has no catalog");
        }
        try (Connection elsewhere = connect("&spark.catalog=lake" + through(server.address()))) {
            assertThatThrownBy(() -> update(elsewhere, "INSERT INTO empty SELECT 1"))
                    .hasMessageContaining("is another table");
        }
    }

    @Test
    void aRegisteredTableIsNotChangedBehindItsCatalog() throws SQLException {
        Sql.execute(embedded, "CREATE TABLE registered AS SELECT 1 AS id");
        try (Connection rest = DriverManager.getConnection("jdbc:lakehouse:" + catalog.address() + "?"
                + through(server.address()).substring(1))) {
            Sql.execute(
                    rest, "CREATE TABLE registered LOCATION '" + directory.resolve("warehouse/main/registered") + "'");

            assertThatThrownBy(() -> update(rest, "INSERT INTO registered SELECT 2"))
                    .hasMessageContaining("only through its catalog");
        }
    }

    @Test
    void aWrongTokenIsRefused() throws SQLException {
        try (Connection stranger = connect(through(server.address()) + "-not")) {
            SQLException failure = catchThrowableOfType(SQLException.class, () -> rows(stranger, "SELECT * FROM u"));

            assertThat(failure.getSQLState()).isEqualTo("28000");
            assertThat(failure.getMessage()).contains("token").doesNotContain(TOKEN);
        }
    }

    @Test
    void tlsNeedsATrustedCertificate() throws Exception {
        Path keys = directory.resolve("keys.p12");
        try (Relay relay = Relay.withTls(server.address(), keys);
                Connection secure = connect(through(relay.address()) + ";use_ssl=true")) {
            assertThatThrownBy(() -> rows(secure, "SELECT 1")).hasMessageContaining("certificate is not trusted");

            Properties before = (Properties) System.getProperties().clone();
            System.setProperty("javax.net.ssl.trustStore", keys.toString());
            System.setProperty("javax.net.ssl.trustStorePassword", Relay.PASSWORD);
            try {
                assertThat(values(secure, "SELECT count(*) FROM v")).containsExactly("4");
            } finally {
                System.setProperties(before);
            }
        }
    }

    @Test
    void rowsThatAreCutOffEndInAnError() throws Exception {
        try (Relay relay = Relay.breakingAt(server.address(), "row9999\\d");
                Connection cut = connect(through(relay.address()));
                Statement statement = cut.createStatement();
                ResultSet rows = statement.executeQuery("SELECT 'row' || id FROM generate_series(1, 100000) g(id)")) {
            assertThat(rows.next()).isTrue();
            assertThatThrownBy(() -> {
                        while (rows.next()) {
                            assertThat(rows.getString(1)).isEqualTo("row" + rows.getRow());
                        }
                    })
                    .hasMessageContaining("Cannot reach Spark");
            assertThat(values(cut, "SELECT count(*) FROM v")).containsExactly("4");
        }
    }

    @Test
    void aWriteThatIsCutOffHasAnUnknownOutcome() throws Exception {
        try (Relay relay = Relay.breakingAt(server.address(), "INSERT INTO");
                Connection cut = connect(through(relay.address()))) {
            SQLException failure =
                    catchThrowableOfType(SQLException.class, () -> update(cut, "INSERT INTO empty SELECT 1"));

            assertThat(failure.getSQLState()).isEqualTo("40003");
        }
    }

    @Test
    void aTransactionKeepsItsSnapshot() throws SQLException {
        Sql.execute(embedded, "CREATE TABLE growing AS SELECT 1 AS id");
        try (Connection reader = connect(through(server.address()))) {
            reader.setAutoCommit(false);
            assertThat(rows(reader, "SELECT count(*) FROM growing").get(1)).containsExactly("1");
            Sql.execute(embedded, "INSERT INTO growing VALUES (2)");
            assertThat(rows(reader, "SELECT count(*) FROM growing").get(1)).containsExactly("1");
            reader.commit();
            assertThat(rows(reader, "SELECT count(*) FROM growing").get(1)).containsExactly("2");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 / (id - 1) FROM v",
                "SELECT d / (id - 1) FROM v",
                "SELECT b * b FROM v",
                "SELECT f * 1.5e308 FROM v",
                "SELECT CAST(s AS INT) FROM v",
                "SELECT CAST(f AS DECIMAL(9,2)) FROM v",
                "INSERT INTO parts SELECT id, substring(s, 100), tz FROM v",
                "SELECT (SELECT k FROM u WHERE u.id = v.id) FROM v",
                "MERGE INTO v USING u ON v.id = u.id WHEN MATCHED THEN UPDATE SET i = k"
            })
    void anErrorHasTheSameState(String sql) {
        SQLException expected = catchThrowableOfType(SQLException.class, () -> rows(embedded, sql));
        SQLException actual = catchThrowableOfType(SQLException.class, () -> rows(spark, sql));

        assertThat(actual.getSQLState()).as(actual.getMessage()).isEqualTo(expected.getSQLState());
    }

    @Test
    void cancellingStopsTheJobOnTheServer() throws Exception {
        int logged = server.log().length();
        try (Statement statement = spark.createStatement()) {
            CompletableFuture<SQLException> failure = CompletableFuture.supplyAsync(() -> catchThrowableOfType(
                    SQLException.class,
                    () -> statement
                            .executeQuery("SELECT max(id % 7) FROM generate_series(1, 1000000000000000) g(id)")
                            .next()));
            awaitInLog(logged, "Running task");
            statement.cancel();

            assertThat(failure.get().getMessage()).contains("cancelled");
        }
        awaitInLog(logged, "killed task");
        assertThat(rows(spark, "SELECT count(*) FROM u").get(1)).containsExactly("4");
    }

    private static void awaitInLog(int start, String text) throws Exception {
        for (int tries = 0; tries < 1200 && server.log().indexOf(text, start) < 0; tries++) {
            Thread.sleep(100);
        }
        assertThat(server.log().substring(start)).contains(text);
    }

    private static long update(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeLargeUpdate(sql);
        }
    }

    /** The first column. */
    private static List<String> values(Connection connection, String sql) throws SQLException {
        return rows(connection, sql).stream().skip(1).map(row -> row.get(0)).toList();
    }

    /** The columns' labels and types, and then each row's values as text. */
    private static List<List<String>> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            ResultSet result = statement.getResultSet();
            ResultSetMetaData columns = result.getMetaData();
            List<String> heading = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                heading.add(columns.getColumnLabel(column) + " " + columns.getColumnTypeName(column));
            }
            List<List<String>> rows = new ArrayList<>(List.of(heading));
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= heading.size(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
