package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.jdbc.internal.Constants;
import io.lakehouse.jdbc.internal.SelfWrapper;
import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.result.ResultSettings;
import io.lakehouse.planner.api.Controls;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;

/** The settings of a statement, and the overloads that only differ in a number's width or in generated keys. */
abstract class ConfigurableStatement extends SelfWrapper implements Statement {
    private final int holdability;
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;
    private int fetchDirection = ResultSet.FETCH_FORWARD;
    private int maxFieldSize;
    private boolean poolable = this instanceof PreparedStatement;

    ConfigurableStatement(int holdability) {
        this.holdability = holdability;
    }

    abstract boolean isConnectionClosed() throws SQLException;

    final boolean holdsResults() {
        return holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    /** For a result, which may be opened while another thread closes the statement. */
    final ResultSettings resultSettings() {
        return new ResultSettings(fetchSize, maxFieldSize, holdability);
    }

    /** The limits for one run. */
    final Controls newControls() {
        return new Controls(Duration.ofSeconds(timeoutSeconds), maxRows);
    }

    final void checkOpen() throws SQLException {
        if (isClosed()) {
            throw isConnectionClosed() ? SqlErrors.connectionClosed() : SqlErrors.wrongState("The statement is closed");
        }
    }

    @Override
    public long getLargeMaxRows() throws SQLException {
        checkOpen();
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        checkSetting(rows, "row limit");
        maxRows = rows;
    }

    @Override
    public int getMaxRows() throws SQLException {
        return narrow(getLargeMaxRows());
    }

    @Override
    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public int getQueryTimeout() throws SQLException {
        checkOpen();
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        checkSetting(seconds, "timeout");
        timeoutSeconds = seconds;
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        checkSetting(rows, "fetch size");
        fetchSize = rows;
    }

    @Override
    public int getMaxFieldSize() throws SQLException {
        checkOpen();
        return maxFieldSize;
    }

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        checkSetting(bytes, "field size");
        maxFieldSize = bytes;
    }

    @Override
    public boolean isPoolable() throws SQLException {
        checkOpen();
        return poolable;
    }

    @Override
    public void setPoolable(boolean poolable) throws SQLException {
        checkOpen();
        this.poolable = poolable;
    }

    @Override
    public void setEscapeProcessing(boolean enable) throws SQLException {
        checkOpen();
        // Escapes are part of the grammar.
    }

    @Override
    public void setCursorName(String name) throws SQLException {
        checkOpen();
        // JDBC asks for no effect where there are no positioned updates.
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        Constants.checkFetchDirection(direction);
        fetchDirection = direction;
    }

    @Override
    public int getFetchDirection() throws SQLException {
        checkOpen();
        return fetchDirection;
    }

    @Override
    public int getResultSetType() throws SQLException {
        checkOpen();
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() throws SQLException {
        checkOpen();
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() throws SQLException {
        checkOpen();
        return holdability;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return narrow(getLargeUpdateCount());
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrow(executeLargeUpdate(sql));
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(ConfigurableStatement::narrow)
                .toArray();
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        return getMoreResults(CLOSE_CURRENT_RESULT);
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        Constants.checkGeneratedKeys(generatedKeys);
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, int[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, String[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        Constants.checkGeneratedKeys(generatedKeys);
        return executeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        Constants.checkGeneratedKeys(generatedKeys);
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    static int narrow(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    private void checkSetting(long value, String name) throws SQLException {
        checkOpen();
        if (value < 0) {
            throw SqlErrors.invalidArgument("The " + name + " cannot be negative");
        }
    }
}
