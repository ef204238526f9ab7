package io.lakehouse.jdbc.internal;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.work.LibraryThreadLocals;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one place where failures become {@link SQLException}s. SQLStates follow the standard, then PostgreSQL. */
public final class SqlErrors {
    private SqlErrors() {}

    /** Calls the engine, lets nothing but an {@code SQLException} out, and leaves nothing on the thread. */
    public static <T> T call(Supplier<T> action) throws SQLException {
        try {
            return action.get();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError e) {
            throw translate(e);
        } finally {
            LibraryThreadLocals.clear();
        }
    }

    /**
     * As {@link #call}. Only here is a service that cannot be reached of class 08, which makes pools drop a connection.
     */
    public static <T> T connect(Supplier<T> action) throws SQLException {
        try {
            return call(action);
        } catch (SQLException e) {
            if (e.getCause() instanceof LakehouseException cause && cause.code() == ErrorCode.UNREACHABLE) {
                throw new SQLTransientConnectionException(e.getMessage(), "08001", cause);
            }
            throw e;
        }
    }

    public static void run(Runnable action) throws SQLException {
        call(() -> {
            action.run();
            return true;
        });
    }

    public static SQLException translate(Throwable failure) {
        if (failure instanceof LakehouseException known) {
            return create(known.code(), known.getMessage(), known);
        }
        if (failure instanceof StackOverflowError) {
            return create(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply", failure);
        }
        if (failure instanceof OutOfMemoryError) {
            return create(ErrorCode.OUT_OF_MEMORY, "The Java heap is full", failure);
        }
        return create(ErrorCode.INTERNAL, "Internal error in Lakehouse: " + failure, failure);
    }

    public static SQLException invalidArgument(String message) {
        return create(ErrorCode.INVALID_ARGUMENT, message, null);
    }

    /** Gives the argument back, unless it is null. */
    public static <T> T required(@Nullable T argument, String what) throws SQLException {
        if (argument == null) {
            throw invalidArgument(what + " cannot be null");
        }
        return argument;
    }

    public static SQLException badIndex(String what, int index, int count) {
        return new SQLException(
                "There is no " + what + " " + index + ": they count from 1, and there are " + count, "07009");
    }

    /** A JDBC method was called when it may not be. */
    public static SQLException wrongState(String message) {
        return new SQLNonTransientException(message, "55000");
    }

    public static SQLException connectionClosed() {
        return new SQLNonTransientConnectionException("The connection is closed", "08003");
    }

    public static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException("Lakehouse does not support " + feature, "0A000");
    }

    private static SQLException create(ErrorCode code, String message, @Nullable Throwable cause) {
        return switch (code) {
            case SYNTAX -> new SQLSyntaxErrorException(message, "42601", cause);
            case INVALID_STATEMENT -> new SQLSyntaxErrorException(message, "42000", cause);
            case SCHEMA_NOT_FOUND, TABLE_NOT_FOUND -> new SQLSyntaxErrorException(message, "42P01", cause);
            case COLUMN_NOT_FOUND -> new SQLSyntaxErrorException(message, "42703", cause);
            case FUNCTION_NOT_FOUND -> new SQLSyntaxErrorException(message, "42883", cause);
            case VERSION_NOT_FOUND -> new SQLSyntaxErrorException(message, "42704", cause);
            case ALREADY_EXISTS -> new SQLSyntaxErrorException(message, "42710", cause);
            case UNAUTHENTICATED -> new SQLInvalidAuthorizationSpecException(message, "28000", cause);
            case ACCESS_DENIED -> new SQLSyntaxErrorException(message, "42501", cause);
            case UNSUPPORTED -> new SQLFeatureNotSupportedException(message, "0A000", cause);
            case INVALID_OPTION, INVALID_ARGUMENT -> new SQLDataException(message, "22023", cause);
            case INVALID_CAST -> new SQLDataException(message, "22018", cause);
            case NUMERIC_OVERFLOW -> new SQLDataException(message, "22003", cause);
            case DIVISION_BY_ZERO -> new SQLDataException(message, "22012", cause);
            case CARDINALITY_VIOLATION -> new SQLNonTransientException(message, "21000", cause);
            case NOT_NULL_VIOLATION -> new SQLIntegrityConstraintViolationException(message, "23502", cause);
            case CONSTRAINT_VIOLATION -> new SQLIntegrityConstraintViolationException(message, "23514", cause);
            case READ_ONLY -> new SQLNonTransientException(message, "25006", cause);
            case TRANSACTION_STATE -> new SQLNonTransientException(message, "25001", cause);
            case COMMIT_CONFLICT -> new SQLTransactionRollbackException(message, "40001", cause);
            case COMMIT_UNKNOWN -> new SQLNonTransientException(message, "40003", cause);
            case OUT_OF_MEMORY -> new SQLException(message, "53200", cause);
            case LIMIT_EXCEEDED -> new SQLNonTransientException(message, "54000", cause);
            case CANCELLED -> new SQLException(message, "57014", cause);
            case TIMED_OUT -> new SQLTimeoutException(message, "57014", cause);
            case IO, UNREACHABLE -> new SQLException(message, "58030", cause);
            case FILE_NOT_FOUND -> new SQLNonTransientException(message, "58P01", cause);
            case CORRUPT_DATA -> new SQLNonTransientException(message, "XX001", cause);
            case INTERNAL -> new SQLException(message, "XX000", cause);
        };
    }
}
