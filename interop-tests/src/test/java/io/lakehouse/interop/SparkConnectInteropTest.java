package io.lakehouse.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.suite.GeneratedTable;
import io.lakehouse.benchmarks.tpch.Tpch;
import io.lakehouse.server.ConnectServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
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
    @TempDir
    static Path directory;

    private static ConnectServer server;
    private static Connection embedded;
    private static Connection spark;

    @BeforeAll
    static void start() throws Exception {
        // Compiling code takes longer than these few rows do.
        List<String> flags = List.of("-XX:TieredStopAtLevel=1", "-Dspark.sql.codegen.wholeStage=false");
        server = ConnectServer.start(directory.resolve("spark"), 2, flags);
        embedded = connect("");
        spark = connect("&engine=spark&spark.remote=" + server.address());
        for (String statement : lines("tables.sql")) {
            Sql.execute(embedded, statement);
        }
    }

    @AfterAll
    static void stop() throws SQLException {
        server.close();
        embedded.close();
        spark.close();
    }

    private static Connection connect(String options) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:lakehouse:" + directory.resolve("warehouse") + "?timezone=Europe/Paris" + options);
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
    void aTransactionKeepsItsSnapshot() throws SQLException {
        Sql.execute(embedded, "CREATE TABLE growing AS SELECT 1 AS id");
        try (Connection reader = connect("&engine=spark&spark.remote=" + server.address())) {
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
