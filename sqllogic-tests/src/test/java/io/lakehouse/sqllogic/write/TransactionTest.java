package io.lakehouse.sqllogic.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TableVariant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What two connections to one table see of each other, and when they conflict. */
@ParameterizedClass
@EnumSource(
        mode = EnumSource.Mode.EXCLUDE,
        names = {"ICEBERG_V1", "ICEBERG_V2_COPY_ON_WRITE"})
class TransactionTest {
    private static final String ROWS = "SELECT id, n FROM t ORDER BY id";
    private static final String VERSIONS = "SELECT count(*) FROM \"t$history\"";

    @Parameter
    TableVariant variant;

    @TempDir
    Path warehouse;

    private Client first;
    private Client second;

    @BeforeEach
    void createTable() throws SQLException {
        first = new Client(Client.url(variant, warehouse));
        second = new Client(Client.url(variant, warehouse));
        first.execute("CREATE TABLE t (id BIGINT NOT NULL, pt VARCHAR, n INT) PARTITIONED BY (pt)");
        first.execute("INSERT INTO t VALUES (1, 'a', 10), (2, 'a', 20), (3, 'b', 30)");
    }

    @AfterEach
    void disconnect() throws SQLException {
        first.close();
        second.close();
    }

    @Test
    void pendingWritesAreSeenOnlyByTheirOwner() throws SQLException {
        first.connection().setAutoCommit(false);
        first.execute("DELETE FROM t WHERE id = 1");
        first.execute("INSERT INTO t VALUES (4, 'b', 40)");
        assertThat(first.rows(ROWS)).containsExactly("2 20", "3 30", "4 40");
        assertThat(second.rows(ROWS)).containsExactly("1 10", "2 20", "3 30");
        first.connection().commit();
        assertThat(second.rows(ROWS)).containsExactly("2 20", "3 30", "4 40");
    }

    @Test
    void aTransactionKeepsTheSnapshotThatItFirstRead() throws SQLException {
        first.execute("BEGIN");
        List<String> before = first.rows(ROWS);
        second.execute("DELETE FROM t");
        assertThat(first.rows(ROWS)).isEqualTo(before);
        first.execute("COMMIT");
        assertThat(first.rows(ROWS)).isEmpty();
    }

    @Test
    void anOpenResultOutlivesWritesOnItsConnection() throws SQLException {
        try (Statement statement = first.connection().createStatement();
                ResultSet results = statement.executeQuery("SELECT n FROM t")) {
            first.execute("UPDATE t SET n = 0");
            int sum = 0;
            while (results.next()) {
                sum += results.getInt(1);
            }
            assertThat(sum).isEqualTo(60);
        }
    }

    @Test
    void writersOfOneRowConflictAndTheLoserIsRolledBack() throws SQLException {
        for (String isolation : List.of("serializable", "snapshot")) {
            first.execute("SET isolation = '" + isolation + "'");
            first.execute("BEGIN");
            first.execute("UPDATE t SET n = n + 100 WHERE id = 1");
            second.execute("UPDATE t SET n = n + 1 WHERE id = 1");
            assertCommitConflicts(first);
        }
        assertThat(first.rows(ROWS)).containsExactly("1 12", "2 20", "3 30");
    }

    @Test
    void writersOfDifferentPartitionsBothCommit() throws SQLException {
        first.execute("BEGIN");
        first.execute("UPDATE t SET n = 0 WHERE pt = 'a'");
        second.execute("UPDATE t SET n = 1 WHERE pt = 'b'");
        second.execute("INSERT INTO t VALUES (4, 'c', 40)");
        first.execute("COMMIT");
        assertThat(second.rows(ROWS)).containsExactly("1 0", "2 0", "3 1", "4 40");
    }

    @Test
    void writersOfDifferentFilesBothCommitThoughTheirBoundsOverlap() throws SQLException {
        first.execute("INSERT INTO t VALUES (0, 'c', 0), (8, 'c', 80), (9, 'c', 90)");
        first.execute("BEGIN");
        first.execute("UPDATE t SET n = -1 WHERE id = 3");
        second.execute("UPDATE t SET n = -2 WHERE id = 8");
        second.execute("INSERT INTO t VALUES (-5, 'd', 0), (5, 'd', 0)");
        first.execute("COMMIT");
        assertThat(second.rows("SELECT id, n FROM t WHERE n < 0 ORDER BY id")).containsExactly("3 -1", "8 -2");
    }

    @Test
    void aChangeOfTheRowsThatWereReadConflictsAmongOverlappingBoundsToo() throws SQLException {
        first.execute("INSERT INTO t VALUES (4, 'c', 0), (6, 'c', 0), (9, 'c', 0)");
        for (String change : List.of(
                "UPDATE t SET n = 1 WHERE id = 6",
                "DELETE FROM t WHERE id = 6",
                "INSERT INTO t VALUES (5, 'd', 0), (6, 'd', 0), (7, 'd', 0)",
                "DELETE FROM t WHERE pt = 'd'")) {
            first.execute("BEGIN");
            first.execute("INSERT INTO t SELECT 100, 'e', count(*) FROM t WHERE id = 6");
            second.execute(change);
            assertCommitConflicts(first);
        }
    }

    @Test
    void anInsertThatReadNothingNeverConflicts() throws SQLException {
        first.execute("BEGIN");
        first.execute("INSERT INTO t VALUES (4, 'a', 40)");
        second.execute("DELETE FROM t");
        first.execute("COMMIT");
        assertThat(second.rows(ROWS)).containsExactly("4 40");
    }

    @Test
    void aNewRowThatAWriterWouldHaveChangedConflictsOnlyWhenSerializable() throws SQLException {
        first.execute("BEGIN");
        first.execute("UPDATE t SET n = 0 WHERE pt = 'b'");
        second.execute("INSERT INTO t VALUES (4, 'b', 40)");
        assertCommitConflicts(first);

        first.execute("SET isolation = 'snapshot'");
        first.execute("BEGIN");
        first.execute("UPDATE t SET n = 0 WHERE pt = 'b'");
        second.execute("INSERT INTO t VALUES (5, 'b', 50)");
        first.execute("COMMIT");
        assertThat(first.rows(ROWS)).containsExactly("1 10", "2 20", "3 0", "4 0", "5 50");
    }

    @Test
    void aNewRowThatWouldHaveBeenReadConflictsAfterOptimizeHasMovedIt() throws SQLException {
        first.execute("BEGIN");
        first.execute("INSERT INTO t SELECT 9, 'c', CAST(sum(n) AS INT) FROM t");
        second.execute("INSERT INTO t VALUES (4, 'd', 40)");
        second.execute("INSERT INTO t VALUES (5, 'd', 50)");
        second.execute("OPTIMIZE t WHERE pt = 'd'");
        assertCommitConflicts(first);
    }

    @Test
    void writeSkewIsRefused() throws SQLException {
        first.execute("BEGIN");
        second.execute("BEGIN");
        assertThat(first.number("SELECT count(*) FROM t WHERE pt = 'b'")).isOne();
        assertThat(second.number("SELECT count(*) FROM t WHERE pt = 'a'")).isEqualTo(2);
        first.execute("DELETE FROM t WHERE pt = 'a'");
        second.execute("DELETE FROM t WHERE pt = 'b'");
        second.execute("COMMIT");
        assertCommitConflicts(first);
    }

    @Test
    void twoMergesOfOneNewKeyLeaveOneRow() throws SQLException {
        String merge = "MERGE INTO t USING (VALUES (9, 'z', 1)) s (id, pt, n) ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET n = t.n + 1 WHEN NOT MATCHED THEN INSERT *";
        first.execute("BEGIN");
        first.execute(merge);
        second.execute(merge);
        assertCommitConflicts(first);
        assertThat(first.rows("SELECT n FROM t WHERE id = 9")).containsExactly("1");
    }

    @Test
    void aWriteDoesNotLandInAnotherTableOfTheSameName() throws SQLException {
        first.execute("BEGIN");
        first.execute("INSERT INTO t VALUES (4, 'a', 40)");
        second.execute("DROP TABLE t");
        second.execute("CREATE TABLE t (id BIGINT NOT NULL, pt VARCHAR, n INT) PARTITIONED BY (pt)");
        second.execute("INSERT INTO t VALUES (7, 'a', 70)");
        assertThatThrownBy(() -> first.execute("COMMIT")).isInstanceOf(SQLException.class);
        assertThat(first.rows(ROWS)).containsExactly("7 70");
    }

    @Test
    void definitionsAreRefusedWhileWritesArePending() throws SQLException {
        first.connection().setAutoCommit(false);
        first.execute("DELETE FROM t WHERE id = 1");
        assertThatThrownBy(() -> first.execute("CREATE TABLE u (id INT)"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("25001"));
        assertThat(second.rows(ROWS)).hasSize(3);
    }

    @Test
    void abandonedWritesLeaveNoFiles() throws SQLException, IOException {
        List<Path> before = files();
        first.execute("BEGIN");
        first.execute("UPDATE t SET n = 0");
        first.execute("ROLLBACK");
        assertThatThrownBy(() -> first.execute("UPDATE t SET n = 1 / (id - 3)")).hasMessageContaining("zero");
        second.connection().setAutoCommit(false);
        second.execute("INSERT INTO t VALUES (4, 'c', 40)");
        second.close();
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void aBatchIsOneCommitAndOneFile() throws SQLException {
        long versions = first.number(VERSIONS);
        long files = first.number("SELECT count(*) FROM \"t$files\"");
        try (PreparedStatement insert = first.connection().prepareStatement("INSERT INTO t VALUES (?, 'c', ?)")) {
            for (int id = 100; id < 200; id++) {
                insert.setLong(1, id);
                insert.setObject(2, id % 3 == 0 ? null : id % 3 == 1 ? id : String.valueOf(id));
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).hasSize(100).containsOnly(1);
        }
        assertThat(first.rows("SELECT count(*), count(n) FROM t WHERE pt = 'c'"))
                .containsExactly("100 67");
        assertThat(first.number(VERSIONS)).isEqualTo(versions + 1);
        assertThat(first.number("SELECT count(*) FROM \"t$files\"")).isEqualTo(files + 1);
    }

    @Test
    void entriesOfABatchSeeEarlierOnesAndFailTogether() throws SQLException {
        long versions = first.number(VERSIONS);
        try (PreparedStatement update = first.connection().prepareStatement("UPDATE t SET n = n / ? WHERE pt = ?")) {
            addEntry(update, 2, "a");
            addEntry(update, 5, "a");
            addEntry(update, 1, "none");
            assertThat(update.executeBatch()).containsExactly(2, 2, 0);
            addEntry(update, 30, "b");
            addEntry(update, 0, "a");
            assertThatThrownBy(update::executeBatch).hasMessageContaining("zero");
        }
        assertThat(first.rows(ROWS)).containsExactly("1 1", "2 2", "3 30");
        assertThat(first.number(VERSIONS)).isEqualTo(versions + 1);
    }

    @Test
    void autoCommitStatementsOnOneRowLoseNoUpdate() throws SQLException, InterruptedException, ExecutionException {
        int writers = 4;
        int updates = 5;
        Callable<Void> writer = () -> {
            try (Client client = new Client(Client.url(variant, warehouse))) {
                for (int i = 0; i < updates; i++) {
                    assertThat(client.execute("UPDATE t SET n = n + 1 WHERE id = 1"))
                            .isOne();
                }
            }
            return null;
        };
        RacingWriters.runTogether(Collections.nCopies(writers, writer));
        assertThat(first.number("SELECT n FROM t WHERE id = 1")).isEqualTo(10 + writers * updates);
    }

    private static void addEntry(PreparedStatement update, int divisor, String partition) throws SQLException {
        update.setInt(1, divisor);
        update.setString(2, partition);
        update.addBatch();
    }

    private static void assertCommitConflicts(Client client) {
        assertThatThrownBy(() -> client.execute("COMMIT"))
                .isInstanceOfSatisfying(
                        SQLTransactionRollbackException.class,
                        e -> assertThat(e.getSQLState()).isEqualTo("40001"));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> paths = Files.walk(warehouse)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
