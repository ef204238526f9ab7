package io.lakehouse.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.planner.catalog.Warehouse;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.warehouse.Warehouses;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statements that meet another's commit, or a failure, at the very moment when they publish. */
class InterleavingTest {
    private static final String ROWS = "SELECT n FROM t ORDER BY n";

    @TempDir
    Path directory;

    private final Deque<Runnable> beforePublishing = new ArrayDeque<>();
    private Sql sql;
    private Sql rival;

    @BeforeEach
    void connect() {
        rival = Sql.open(directory, Map.of());
        rival.execute("CREATE TABLE t AS SELECT 1 AS n");
        ObjectStore store = Interception.around(ObjectStore.class, new LocalObjectStore(), "putIfAbsent", put -> {
            Optional.ofNullable(beforePublishing.poll()).ifPresent(Runnable::run);
            return put.get();
        });
        Catalog catalog = Warehouses.open(directory.toString(), (plain, root) -> store);
        sql = new Sql(Sessions.open(new Warehouse(catalog, store), Settings.defaults()));
    }

    @AfterEach
    void disconnect() {
        sql.close();
        rival.close();
        assertThat(beforePublishing).isEmpty();
    }

    @Test
    void anAutoCommitStatementRunsAgainAndCountsItsLastRun() {
        beforePublishing.add(() -> rival.execute("INSERT INTO t VALUES (2)"));
        beforePublishing.add(() -> rival.execute("UPDATE t SET n = n + 10"));
        assertThat(sql.execute("UPDATE t SET n = n * 2")).isEqualTo(2);
        assertThat(sql.text(ROWS)).isEqualTo("22\n24");
    }

    @Test
    void aTableThatIsReplacedByAQueryOfItselfLosesNoCommit() {
        beforePublishing.add(() -> rival.execute("INSERT INTO t VALUES (2)"));
        assertThat(sql.execute("CREATE OR REPLACE TABLE t AS SELECT n * 10 AS n FROM t"))
                .isEqualTo(2);
        assertThat(sql.text(ROWS)).isEqualTo("10\n20");
    }

    @Test
    void optimizeRunsAgainWhenItsInputChanges() {
        rival.execute("INSERT INTO t VALUES (2), (3)");
        beforePublishing.add(() -> rival.execute("DELETE FROM t WHERE n = 2"));
        sql.execute("OPTIMIZE t");
        assertThat(sql.text(ROWS)).isEqualTo("1\n3");
        assertThat(sql.text("SELECT count(DISTINCT _file) FROM t")).isEqualTo("1");
    }

    @Test
    void ifNotExistsYieldsToATableThatIsCreatedMeanwhile() {
        beforePublishing.add(() -> rival.execute("CREATE TABLE u AS SELECT 'theirs' AS owner"));
        assertThat(sql.execute("CREATE TABLE IF NOT EXISTS u AS SELECT 'ours' AS owner"))
                .isZero();
        assertThat(sql.text("SELECT owner FROM u")).isEqualTo("theirs");
    }

    @Test
    void aSequentialCommitThatStopsHalfWayIsNotReportedAsSafeToRepeat() {
        rival.execute("CREATE TABLE log (n INT)");
        sql.execute("SET multi_table_commit = 'sequential'");
        sql.execute("BEGIN");
        sql.execute("INSERT INTO log VALUES (1)");
        sql.execute("DELETE FROM t");
        beforePublishing.add(() -> rival.execute("UPDATE t SET n = 5"));
        sql.assertFails("COMMIT", ErrorCode.COMMIT_UNKNOWN, "main.log succeeded, then main.t failed");
        assertThat(sql.session().inTransaction()).isFalse();
        assertThat(sql.text("SELECT n FROM log UNION ALL " + ROWS)).isEqualTo("1\n5");
    }

    @Test
    void aCommitThatFailsOutrightIsNotRunAgain() {
        beforePublishing.add(() -> {
            throw new LakehouseException(ErrorCode.IO, "The disk is full");
        });
        sql.assertFails("INSERT INTO t VALUES (2)", ErrorCode.IO, "disk is full");
        sql.execute("INSERT INTO t VALUES (3)");
        assertThat(sql.text(ROWS)).isEqualTo("1\n3");
    }
}
