package io.lakehouse.sqllogic.delta;

import static io.lakehouse.sqllogic.delta.LoggedTable.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.warehouse.Warehouses;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What our commits say, how they end, and what upkeep deletes. */
class OwnCommitsTest {
    @TempDir
    Path warehouse;

    private LoggedTable table;

    @BeforeEach
    void open() throws SQLException {
        table = new LoggedTable(warehouse);
    }

    @AfterEach
    void close() throws SQLException {
        table.close();
    }

    @Test
    void commitsAreLabelledTruthfully() throws SQLException, IOException {
        table.run(
                "CREATE TABLE t (id INT)",
                "INSERT INTO t VALUES (1)",
                "INSERT INTO t SELECT id + 1 FROM t",
                "OPTIMIZE t");

        assertThat(table.action(1, "commitInfo").get("isBlindAppend").asBoolean())
                .isTrue();
        assertThat(table.action(2, "commitInfo").get("isBlindAppend").asBoolean())
                .isFalse();
        assertThat(table.action(2, "add").get("dataChange").asBoolean()).isTrue();
        assertThat(table.action(3, "add").get("dataChange").asBoolean()).isFalse();
        assertThat(table.actions(3, "remove"))
                .hasSize(2)
                .noneMatch(removal -> removal.get("dataChange").asBoolean());
    }

    @Test
    void changeFilesCoverAWholeTransactionAndOnlyAppearWhereNeeded() throws SQLException, IOException {
        table.run(
                "CREATE TABLE t TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true') AS SELECT * FROM (VALUES 1, 2) v (id)",
                "BEGIN",
                "INSERT INTO t VALUES (3), (4)",
                "UPDATE t SET id = 30 WHERE id = 3",
                "DELETE FROM t WHERE id = 1",
                "COMMIT",
                "VACUUM t");

        assertThat(table.actions(0, "cdc")).isEmpty();
        assertThat(table.query("SELECT _change_type || ' ' || id FROM read_parquet('"
                        + table.file(table.action(1, "cdc").get("path").asText()) + "')"))
                .containsExactlyInAnyOrder(
                        "insert 3", "insert 4", "update_preimage 3", "update_postimage 30", "delete 1");
    }

    @Test
    void rowIdsAreAssignedOnTheVersionThatIsCommittedOn() throws SQLException {
        table.run(
                "CREATE TABLE t (id INT) TBLPROPERTIES ('delta.enableRowTracking' = 'true')",
                "BEGIN",
                "INSERT INTO t VALUES (3)");
        try (LoggedTable rival = new LoggedTable(warehouse)) {
            rival.run("INSERT INTO t VALUES (1), (2)");
        }
        table.run("COMMIT");

        assertThat(table.query("SELECT _row_id || '@' || _row_commit_version FROM t ORDER BY id"))
                .containsExactly("0@1", "1@1", "2@2");
    }

    @Test
    void vacuumLeavesHiddenNamesAndFilesOutsideTheTable() throws SQLException, IOException {
        table.run("CREATE TABLE t PARTITIONED BY (_p) AS SELECT 1 AS id, 1 AS _p");
        ObjectNode add = table.action(0, "add");
        Path own = table.file(add.get("path").asText());
        Path outside = Files.copy(own, warehouse.resolve("cloned.parquet"));
        table.commit(1, line("add", add.put("path", outside.toUri().toString())));
        Path hidden = Files.writeString(table.file("_SUCCESS"), "");
        Path orphan = Files.writeString(table.file("_p=1/orphan.parquet"), "");
        table.run("DELETE FROM t", "VACUUM t");
        assertThat(own).exists();

        Files.setLastModifiedTime(table.logFile(0, "json"), FileTime.fromMillis(0));
        table.run("VACUUM t RETAIN 0 HOURS");

        assertThat(List.of(own, orphan)).noneMatch(Files::exists);
        assertThat(List.of(outside, hidden, table.logFile(0, "json"))).allMatch(Files::exists);
        table.assertRefuses("RESTORE TABLE t TO VERSION AS OF 1", "has expired");
    }

    @Test
    void vacuumKeepsWhatALongerRetentionNeeds() throws SQLException {
        table.run(
                "CREATE TABLE t TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 4 weeks') AS SELECT 1 AS id",
                "DELETE FROM t",
                "VACUUM t RETAIN 0 HOURS");

        assertThat(table.query("SELECT id FROM t FOR VERSION AS OF 0")).containsExactly("1");
    }

    @Test
    void cleanUpKeepsACheckpointItsCommitAndAllThatFollows() throws SQLException, IOException {
        table.run(
                "CREATE TABLE t (id INT) TBLPROPERTIES ('delta.checkpointInterval' = '2')",
                "INSERT INTO t VALUES (1)",
                "INSERT INTO t VALUES (2)",
                "INSERT INTO t VALUES (3)");
        for (int version = 0; version <= 3; version++) {
            Files.setLastModifiedTime(table.logFile(version, "json"), FileTime.fromMillis(version));
        }
        table.run("INSERT INTO t VALUES (4)");

        assertThat(table.logNames())
                .containsExactlyInAnyOrder(
                        "2.checkpoint.parquet",
                        "2.json",
                        "3.json",
                        "4.checkpoint.parquet",
                        "4.json",
                        "_last_checkpoint");
        assertThat(table.query("SELECT sum(id) FROM t FOR VERSION AS OF 3")).containsExactly("6");
        table.assertRefuses("SELECT * FROM t FOR VERSION AS OF 1", "may have expired");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCommitWhoseAnswerIsLostHappensOnce(boolean arrived) throws SQLException {
        table.run("CREATE TABLE t (id INT)");

        commentThrough(put -> {
            if (arrived) {
                put.call();
            }
            throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, "timed out");
        });

        assertThat(table.query("SELECT operation FROM \"t$history\""))
                .containsExactly("CREATE TABLE", "SET TBLPROPERTIES");
    }

    @Test
    void aNumberThatCleanUpVacatedIsNotWon() throws SQLException {
        table.run(
                "CREATE TABLE t (id INT) TBLPROPERTIES ('delta.checkpointInterval' = '3', 'delta.logRetentionDuration' = '0 days')");

        assertThatThrownBy(() -> commentThrough(put -> {
                    table.run("INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)", "INSERT INTO t VALUES (3)");
                    return put.call();
                }))
                .hasMessageContaining("may or may not have happened");
        assertThat(table.ids()).containsExactly("1", "2", "3");
    }

    @Test
    void aCommitToADroppedTableLeavesNothingBehind() throws SQLException {
        table.run("CREATE TABLE t (id INT)");

        assertThatThrownBy(() -> commentThrough(put -> {
                    table.run("DROP TABLE t");
                    return put.call();
                }))
                .hasMessageContaining("dropped or renamed");
        table.run("CREATE TABLE t AS SELECT 5 AS id");
        assertThat(table.ids()).containsExactly("5");
    }

    private interface FirstPut {
        Object perform(Callable<Object> put) throws Exception;
    }

    /** Commits a comment through a store whose first atomic step is in the hands of the test. */
    private void commentThrough(FirstPut firstPut) {
        AtomicBoolean done = new AtomicBoolean();
        BiFunction<ObjectStore, String, ObjectStore> intercepted = (disk, root) -> (ObjectStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, arguments) -> {
                    try {
                        boolean isFirstPut = method.getName().equals("putIfAbsent") && !done.getAndSet(true);
                        return isFirstPut
                                ? firstPut.perform(() -> method.invoke(disk, arguments))
                                : method.invoke(disk, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        try (Catalog catalog = Warehouses.open(warehouse.toString(), intercepted)) {
            catalog.loadTable(new TableName("main", "t"))
                    .orElseThrow()
                    .alter(List.of(new TableChange.SetComment("ours")));
        }
    }
}
