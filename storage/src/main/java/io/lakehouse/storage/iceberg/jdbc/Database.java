package io.lakehouse.storage.iceberg.jdbc;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.http.Secrets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the catalog's database, opened again when it breaks. Neither its URL nor the driver's own
 * exceptions are passed on, since they may hold a password. Thread-safe: callers take turns.
 */
final class Database implements AutoCloseable {
    private static final Pattern PASSWORD_IN_URL =
            Pattern.compile("(?i)(?:password|pwd|secret|token)[^=&;]*=([^&;]+)|//[^/:@]*:([^/]+)@|:[^/:@]+/([^/@]+)@");
    private static final Pattern SUBPROTOCOL = Pattern.compile("jdbc:[\\w-]+:");

    /**
     * The drivers that come with ours. ATTACH lets SQL give this URL, and Calcite's loads the classes that it names.
     */
    private static final Pattern OWN_DRIVERS = Pattern.compile("(?i)jdbc:(lakehouse|calcite|avatica):");

    private static final int SQLITE_BUSY = 5;
    private static final int VALIDATION_SECONDS = 5;

    private final String url;
    private final Properties properties;
    private final Duration timeout;
    private final Secrets secrets = new Secrets();
    private @Nullable Connection connection;
    private boolean closed;

    /** Statements on the connection. */
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    Database(String url, Properties properties, Duration timeout) {
        this.timeout = timeout;
        this.url = url;
        this.properties = properties;
        if (!SUBPROTOCOL.matcher(url).lookingAt()) {
            throw new LakehouseException(ErrorCode.INVALID_OPTION, "Option 'catalog.uri' must be a JDBC URL");
        }
        if (OWN_DRIVERS.matcher(url).lookingAt()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "Option 'catalog.uri' must be the URL of a database, not of Lakehouse or Calcite");
        }
        secrets.keep(url);
        secrets.keep(properties.getProperty("password"));
        Matcher password = PASSWORD_IN_URL.matcher(url);
        while (password.find()) {
            IntStream.rangeClosed(1, password.groupCount()).forEach(group -> secrets.keep(password.group(group)));
        }
    }

    /** Runs queries, a second time if the connection turns out to be broken. */
    synchronized <T> T read(Work<T> work) {
        for (int tries = 1; ; tries++) {
            try {
                return work.run(connection());
            } catch (SQLException e) {
                disconnect();
                if (tries == 2) {
                    throw failure(e);
                }
            }
        }
    }

    /**
     * Runs a transaction, and commits it if the work returns true. Returns false if it does not, or if the database
     * preferred a rival or refused a duplicate key. Only a failure of the commit itself is {@code COMMIT_UNKNOWN}.
     */
    synchronized boolean write(Work<Boolean> work) {
        Connection open = validConnection();
        try {
            open.setAutoCommit(false);
            if (!work.run(open)) {
                open.rollback();
                open.setAutoCommit(true);
                return false;
            }
        } catch (SQLException e) {
            disconnect();
            if (isLostRace(e)) {
                return false;
            }
            throw failure(e);
        } catch (RuntimeException e) {
            disconnect();
            throw e;
        }
        try {
            open.commit();
            open.setAutoCommit(true);
            return true;
        } catch (SQLException e) {
            disconnect();
            throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, failure(e).getMessage());
        }
    }

    /** SQLite gives no SQLState. */
    private boolean isLostRace(SQLException e) {
        String state = String.valueOf(e.getSQLState());
        if (url.startsWith("jdbc:sqlite:")) {
            return e.getErrorCode() == SQLITE_BUSY
                    || String.valueOf(e.getMessage()).contains("UNIQUE constraint");
        }
        return state.startsWith("23") || state.equals("40001") || state.equals("40P01");
    }

    private Connection validConnection() {
        try {
            if (!connection().isValid(VALIDATION_SECONDS)) {
                disconnect();
            }
        } catch (SQLException e) {
            disconnect();
        }
        return connection();
    }

    private Connection connection() {
        if (closed) {
            throw new LakehouseException(ErrorCode.CANCELLED, "The connection is closed");
        }
        if (connection == null) {
            connection = connect();
        }
        return connection;
    }

    private Connection connect() {
        if (!DatabaseDrivers.provide(url)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "No JDBC driver on the class path accepts the " + url.substring(0, url.indexOf(':', 5) + 1)
                            + " URL in 'catalog.uri'; add the database's driver");
        }
        try {
            return limitWaiting(DriverManager.getConnection(url, properties));
        } catch (SQLException e) {
            LakehouseException failure = failure(e);
            throw failure.code() == ErrorCode.IO ? unreachable(e) : failure;
        }
    }

    private Connection limitWaiting(Connection opened) {
        try {
            opened.setNetworkTimeout(Runnable::run, (int) timeout.toMillis());
        } catch (SQLException unsupported) {
            // The driver's own limit then holds.
        }
        return opened;
    }

    private LakehouseException failure(SQLException e) {
        String state = String.valueOf(e.getSQLState());
        String reason = secrets.hideIn(e.getMessage());
        if (state.startsWith("28")) {
            return new LakehouseException(
                    ErrorCode.UNAUTHENTICATED, "The catalog's database rejected the user or password: " + reason);
        }
        if (state.equals("42501")) {
            return new LakehouseException(ErrorCode.ACCESS_DENIED, "The catalog's database denied access: " + reason);
        }
        return state.startsWith("08")
                ? unreachable(e)
                : new LakehouseException(ErrorCode.IO, "The catalog's database failed: " + reason);
    }

    private LakehouseException unreachable(SQLException e) {
        return new LakehouseException(
                ErrorCode.UNREACHABLE, "The catalog's database cannot be reached: " + secrets.hideIn(e.getMessage()));
    }

    /** Some drivers commit an open transaction when they are closed. */
    private void disconnect() {
        Connection old = connection;
        connection = null;
        if (old == null) {
            return;
        }
        try (old) {
            if (!old.getAutoCommit()) {
                old.rollback();
            }
        } catch (SQLException e) {
            // The database rolls back what a broken connection leaves open.
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        disconnect();
    }

    static int update(Connection connection, String sql, String... arguments) throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql, arguments)) {
            return statement.executeUpdate();
        }
    }

    /** Each row as its values by lower-case column name, without the nulls. */
    static List<Map<String, String>> query(Connection connection, String sql, String... arguments) throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql, arguments);
                ResultSet result = statement.executeQuery()) {
            ResultSetMetaData columns = result.getMetaData();
            List<Map<String, String>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, String> row = new HashMap<>();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    String value = result.getString(column);
                    if (value != null) {
                        row.put(columns.getColumnLabel(column).toLowerCase(Locale.ROOT), value);
                    }
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private static PreparedStatement prepare(Connection connection, String sql, String... arguments)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        try {
            for (int i = 0; i < arguments.length; i++) {
                statement.setString(i + 1, arguments[i]);
            }
            return statement;
        } catch (SQLException e) {
            statement.close();
            throw e;
        }
    }
}
