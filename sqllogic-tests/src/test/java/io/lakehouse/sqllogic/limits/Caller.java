package io.lakehouse.sqllogic.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A connection that is used from threads with small stacks, as application servers have them. */
final class Caller implements AutoCloseable {
    private static final long STACK_BYTES = 256 << 10;

    private final Connection connection;

    Caller(Object url) throws SQLException {
        connection = DriverManager.getConnection("jdbc:lakehouse:" + url);
    }

    Connection connection() {
        return connection;
    }

    /** The first column of the rows, if there are any. */
    List<String> run(String sql, Object... parameters) throws SQLException {
        FutureTask<List<String>> task = new FutureTask<>(() -> execute(sql, parameters));
        new Thread(null, task, "caller", STACK_BYTES).start();
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
        } catch (InterruptedException e) {
            throw new SQLException(e);
        }
    }

    private List<String> execute(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            List<String> values = new ArrayList<>();
            if (statement.execute()) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }

    void assertRefused(String sql, String state, String partOfMessage) {
        assertThatThrownBy(() -> run(sql), "%.200s", sql)
                .hasMessageContaining(partOfMessage)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState())
                                .as(failure.getMessage())
                                .startsWith(state));
    }

    /** The clauses of a new table whose key, if it needs one, is {@code id}. */
    static String using(String format, String partitioning) {
        return " USING " + format + " " + partitioning
                + (format.equals("hudi") ? " TBLPROPERTIES ('primaryKey' = 'id')" : "");
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
