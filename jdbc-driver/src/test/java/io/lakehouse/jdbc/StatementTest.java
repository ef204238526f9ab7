package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class StatementTest extends DriverTestBase {
    private static final String ENDLESS = "SELECT max(n % 7) FROM generate_series(1, 9000000000000) g(n)";

    @Test
    void executeGivesEachResultOfAScriptAndThenEnds() throws SQLException {
        assertThat(statement.execute(
                        "CREATE TABLE t (s VARCHAR); INSERT INTO t VALUES (';'), ('b'); SELECT min(s) FROM t;"))
                .isFalse();
        assertThat(statement.getUpdateCount()).isZero();
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getLargeUpdateCount()).isEqualTo(2);
        assertThat(statement.getMoreResults()).isTrue();
        assertThat(rows(statement.getResultSet())).containsExactly(";");
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
    }

    @Test
    void theWrongExecuteMethodRunsNothing() throws SQLException {
        statement.execute("CREATE TABLE t (id INT)");
        assertFails("07005", () -> statement.executeQuery("INSERT INTO t VALUES (1)"));
        assertFails("07003", () -> statement.executeUpdate("SELECT 1"));
        assertThat(rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void failuresCarryTheirSqlState() throws SQLException {
        statement.execute("CREATE TABLE sales (amount INT NOT NULL)");
        assertFails("42601", () -> statement.execute("SELECT 1\nFROM sales WHERE"), "Line 2, column 17");
        assertFails("42P01", () -> statement.execute("SELECT * FROM sails"), "sales");
        assertFails("42703", () -> statement.execute("SELECT amont FROM sales"), "amount");
        assertFails("42710", () -> statement.execute("CREATE TABLE sales (id INT)"));
        assertFails("22012", () -> statement.execute("SELECT 1 / 0"));
        assertFails("22003", () -> statement.execute("SELECT 2147483647 + 1"));
        assertFails("22018", () -> statement.execute("SELECT CAST('x' AS INT)"));
        assertFails("23502", () -> statement.execute("INSERT INTO sales VALUES (NULL)"), "amount");
    }

    @Test
    void aResultThatFailedNeverLooksComplete() throws SQLException {
        ResultSet result = statement.executeQuery("SELECT 1 / (900000 - n) FROM generate_series(1, 1000000) g(n)");
        assertFails("22012", () -> rows(result));
        assertFails("22012", result::next);
    }

    @Test
    void maxRowsLimitsResultsButNotWrites() throws SQLException {
        statement.setMaxRows(2);
        assertThat(statement.executeUpdate("CREATE TABLE t AS SELECT * FROM generate_series(1, 10) g(n)"))
                .isEqualTo(10);
        assertThat(rows("SELECT * FROM generate_series(1, 9000000000000)")).containsExactly("1", "2");
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("10");
    }

    @Test
    void aTimeoutOrACancelEndsTheStatementButNotTheConnection() throws Exception {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
        statement.setQueryTimeout(0);

        FutureTask<ResultSet> query = new FutureTask<>(() -> statement.executeQuery(ENDLESS));
        Thread runner = new Thread(query);
        runner.start();
        while (runner.isAlive()) {
            statement.cancel();
            runner.join(10);
        }
        assertThatThrownBy(query::get).cause().hasFieldOrPropertyWithValue("SQLState", "57014");
        assertThat(rows("SELECT 1")).containsExactly("1");
    }

    @Test
    void aFailedBatchTellsWhichStatementsRan() throws SQLException {
        statement.addBatch("CREATE TABLE t (id INT)");
        statement.addBatch("INSERT INTO t VALUES (1), (2)");
        statement.addBatch("INSERT INTO absent VALUES (1)");
        assertThatThrownBy(statement::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).containsExactly(0, 2));
    }

    @Test
    void aBatchCommitsChangesToOneTableTogetherUnlessOneFails() throws SQLException {
        statement.execute("CREATE TABLE t (id INT NOT NULL)");
        statement.addBatch("INSERT INTO t VALUES (1), (2)");
        statement.addBatch("UPDATE t SET id = id * 10");
        statement.addBatch("INSERT INTO t VALUES ((SELECT max(id) + 1 FROM t))");
        assertThat(statement.executeBatch()).containsExactly(2, 2, 1);
        assertThat(rows("SELECT count(DISTINCT version) FROM \"t$history\"")).containsExactly("1");

        statement.addBatch("INSERT INTO t VALUES (3)");
        statement.addBatch("INSERT INTO t VALUES (NULL)");
        statement.addBatch("INSERT INTO t VALUES (4)");
        assertThatThrownBy(statement::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).containsExactly(1));
        assertThat(rows("SELECT id FROM t ORDER BY id")).containsExactly("3", "10", "20", "21");
    }

    @Test
    void closeOnCompletionWaitsForTheUserToCloseTheResult() throws SQLException {
        statement.closeOnCompletion();
        ResultSet first = statement.executeQuery("SELECT 1");
        ResultSet second = statement.executeQuery("SELECT 2");
        assertThat(first.isClosed()).isTrue();
        assertThat(statement.isClosed()).isFalse();
        second.close();
        assertThat(statement.isClosed()).isTrue();
    }

    @Test
    void aStatementThatDoesNotParseStillEndsTheResultBefore() throws SQLException {
        ResultSet before = statement.executeQuery("SELECT 1");
        assertFails("42601", () -> statement.executeQuery("SELEC 1"));
        assertThat(before.isClosed()).isTrue();
        assertThat(statement.getResultSet()).isNull();
    }

    @Test
    void maxFieldSizeCutsStringsBetweenCharactersAndLeavesOtherTypes() throws SQLException {
        statement.setMaxFieldSize(4);
        ResultSet row = row("SELECT 'abcdef', '東京', 'abcd', X'0180808080', 1234567, CAST(NULL AS VARCHAR)");
        assertThat(List.of(row.getString(1), row.getString(2), row.getString(3), row.getString(5)))
                .containsExactly("abcd", "東", "abcd", "1234567");
        assertThat(row.getBytes(4)).containsExactly(1, -128, -128, -128);
        assertThat(row.getString(6)).isNull();
    }

    @Test
    void aCommitClosesOnlyTheResultsThatAskedForIt() throws SQLException {
        connection.setAutoCommit(false);
        connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
        ResultSet held = statement.executeQuery("SELECT 1");
        ResultSet unheld = connection.prepareStatement("SELECT 2").executeQuery();
        assertThat(unheld.getHoldability())
                .isEqualTo(connection.getHoldability())
                .isNotEqualTo(held.getHoldability());
        connection.commit();
        assertThat(unheld.isClosed()).isTrue();
        assertThat(rows(held)).containsExactly("1");
    }

    @Test
    void hintsAreKeptAndReachTheResult() throws SQLException {
        statement.setFetchSize(7);
        statement.setCursorName("ignored");
        assertThat(row("SELECT 1").getFetchSize()).isEqualTo(7);
        assertThat(statement.isPoolable()).isFalse();
        assertThat(connection.prepareStatement("SELECT 1").isPoolable()).isTrue();
    }
}
