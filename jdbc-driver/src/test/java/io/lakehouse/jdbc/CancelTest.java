package io.lakehouse.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements that would run for hours. The benchmark {@code cancel} measures how soon they end. */
@Timeout(60)
class CancelTest extends DriverTestBase {
    private static final String ENDLESS = "generate_series(1, 9000000000000) g(id)";

    @BeforeEach
    void createTable() throws SQLException {
        statement.execute("CREATE TABLE t AS SELECT * FROM generate_series(1, 3000) g(id)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM t a, t b, t c, t d WHERE a.id + b.id + c.id + d.id < 0",
                "SELECT * FROM " + ENDLESS + " ORDER BY id % 1000",
                "INSERT INTO t SELECT * FROM " + ENDLESS,
                "CREATE OR REPLACE TABLE t AS SELECT * FROM " + ENDLESS,
                "DELETE FROM t WHERE id IN (SELECT id % 7 FROM " + ENDLESS + ")"
            })
    void aCancelledStatementChangesNothing(String sql) throws Exception {
        LakehouseConnection lakehouse = connection.unwrap(LakehouseConnection.class);
        statement.execute("SELECT 1");
        FutureTask<Boolean> run = start(sql);
        while (!run.isDone() && lakehouse.progress().rowsRead() < 12_000) {
            Thread.sleep(1);
        }
        assertThat(statement.isClosed()).isFalse();
        statement.cancel();
        assertThatThrownBy(run::get).cause().hasFieldOrPropertyWithValue("SQLState", "57014");
        assertThat(rows("SELECT count(*), max(id) FROM t")).containsExactly("3000 3000");
        assertThat(dataFiles("")).isOne();
    }

    /** They are removed after the statement has ended. */
    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta", "hudi"})
    void closingWaitsUntilTheFilesOfACancelledWriteAreGone(String format) throws Exception {
        statement.execute("CREATE TABLE parts (id BIGINT, part BIGINT) USING " + format + " PARTITIONED BY (part)");
        FutureTask<Boolean> run = start("INSERT INTO parts SELECT id, id FROM t");
        while (!run.isDone() && dataFiles("main/parts") < 20) {
            Thread.sleep(1);
        }
        statement.cancel();

        assertThatThrownBy(run::get).cause().hasFieldOrPropertyWithValue("SQLState", "57014");
        connection.close();
        assertThat(dataFiles("main/parts")).isZero();
    }

    private long dataFiles(String directory) {
        return dataFiles(warehouse.resolve(directory).toFile());
    }

    /** Unlike {@code Files.walk}, this does not mind a temporary file that vanishes meanwhile. */
    private static long dataFiles(File place) {
        File[] children = place.listFiles();
        if (children == null) {
            return place.getName().endsWith(".parquet") ? 1 : 0;
        }
        return Stream.of(children).mapToLong(CancelTest::dataFiles).sum();
    }

    /** EXPLAIN does nothing but plan. */
    @Test
    void planningStopsToo() throws Exception {
        String joins = IntStream.range(1, 60)
                .mapToObj(i -> " JOIN t t%d ON t%d.id = t%d.id".formatted(i, i, i - 1))
                .collect(joining());
        String sql = String.join(" UNION ALL ", Collections.nCopies(100, "SELECT t0.id FROM t t0" + joins));
        FutureTask<Boolean> run = start("EXPLAIN " + sql);
        while (!run.isDone()) {
            Thread.sleep(50);
            statement.cancel();
        }
        assertThatThrownBy(run::get).cause().hasFieldOrPropertyWithValue("SQLState", "57014");
    }

    private FutureTask<Boolean> start(String sql) {
        FutureTask<Boolean> run = new FutureTask<>(() -> statement.execute(sql));
        new Thread(run).start();
        return run;
    }
}
