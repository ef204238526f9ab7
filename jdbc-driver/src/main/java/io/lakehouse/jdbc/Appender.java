package io.lakehouse.jdbc;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.statement.RowBuffer;
import io.lakehouse.planner.api.Load;
import io.lakehouse.storage.error.LakehouseException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Inserts many rows, given one value at a time, in bounded memory and with no SQL for each row.
 *
 * <pre>{@code
 * try (Appender sales = connection.unwrap(LakehouseConnection.class).createAppender("sales")) {
 *     sales.append(1).append("Lima").append(LocalDate.now()).endRow();
 *     sales.finish();
 * }
 * }</pre>
 *
 * <p>In auto-commit mode {@link #finish} commits all the rows at once, and nothing else commits any. In a transaction
 * they become part of it: finish before committing, and roll back after a failure. Any failure closes the appender.
 * One thread uses it, and the connection is free for other work in the meantime.
 */
public final class Appender implements AutoCloseable {
    private final Connection connection;
    private final Load load;
    private final RowBuffer buffer;
    private boolean closed;

    Appender(Connection connection, Load load, ZoneId zone) {
        this.connection = connection;
        this.load = load;
        this.buffer = new RowBuffer(load, zone);
    }

    public Appender append(boolean value) throws SQLException {
        checkOpen();
        try {
            buffer.add(value);
            return this;
        } catch (RuntimeException | OutOfMemoryError e) {
            throw failInRow(e);
        }
    }

    public Appender append(int value) throws SQLException {
        return append((long) value);
    }

    /** As a string of one character. */
    public Appender append(char value) throws SQLException {
        return append(String.valueOf(value));
    }

    public Appender append(long value) throws SQLException {
        checkOpen();
        try {
            buffer.add(value);
            return this;
        } catch (RuntimeException | OutOfMemoryError e) {
            throw failInRow(e);
        }
    }

    public Appender append(float value) throws SQLException {
        checkOpen();
        try {
            buffer.add(value);
            return this;
        } catch (RuntimeException | OutOfMemoryError e) {
            throw failInRow(e);
        }
    }

    public Appender append(double value) throws SQLException {
        checkOpen();
        try {
            buffer.add(value);
            return this;
        } catch (RuntimeException | OutOfMemoryError e) {
            throw failInRow(e);
        }
    }

    /** Takes null and every class that {@code PreparedStatement.setObject} does, but for streams and large objects. */
    public Appender append(@Nullable Object value) throws SQLException {
        checkOpen();
        try {
            buffer.addObject(value);
            return this;
        } catch (RuntimeException | OutOfMemoryError e) {
            throw failInRow(e);
        }
    }

    /** Ends a row, which must have a value for each column. */
    public void endRow() throws SQLException {
        checkOpen();
        boolean full;
        try {
            full = buffer.endRow();
        } catch (RuntimeException | OutOfMemoryError e) {
            throw failInRow(e);
        }
        if (full) {
            step(buffer::flush);
        }
    }

    /** Appends the values and ends the row. */
    public void appendRow(@Nullable Object... values) throws SQLException {
        for (Object value : values) {
            append(value);
        }
        endRow();
    }

    /**
     * Writes the last rows, commits unless a transaction is open, closes the appender and returns the number of rows.
     */
    public long finish() throws SQLException {
        checkOpen();
        step(buffer::flush);
        step(load::finish);
        release();
        return buffer.rows();
    }

    /** Fails if that discards rows, so that a forgotten {@link #finish} never goes unnoticed. */
    @Override
    public void close() throws SQLException {
        if (!closed) {
            release();
            if (!buffer.isEmpty()) {
                throw SqlErrors.wrongState("The appender was closed without finish(), so its rows were not inserted");
            }
        }
    }

    private void step(Runnable action) throws SQLException {
        try {
            if (connection.isClosed()) {
                throw SqlErrors.connectionClosed();
            }
            SqlErrors.run(action);
        } catch (SQLException e) {
            throw fail(e);
        }
    }

    private SQLException failInRow(Throwable cause) {
        Throwable placed = cause instanceof LakehouseException known ? known.at("Row " + (buffer.rows() + 1)) : cause;
        return fail(SqlErrors.translate(placed));
    }

    private SQLException fail(SQLException failure) {
        try {
            release();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    private void release() throws SQLException {
        closed = true;
        SqlErrors.run(load::close);
    }

    private void checkOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.wrongState("The appender is closed");
        }
    }
}
