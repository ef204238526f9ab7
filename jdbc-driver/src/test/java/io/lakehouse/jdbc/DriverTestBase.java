package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A connection to an empty warehouse, with UTC as its zone. */
abstract class DriverTestBase {
    @TempDir
    Path warehouse;

    Connection connection;
    Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = connect("");
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    Connection connect(String options) throws SQLException {
        return DriverManager.getConnection("jdbc:lakehouse:" + warehouse + "?timezone=UTC&" + options);
    }

    /** The result of a query, on its first row. */
    ResultSet row(String sql) throws SQLException {
        ResultSet result = statement.executeQuery(sql);
        assertThat(result.next()).isTrue();
        return result;
    }

    List<String> rows(String sql) throws SQLException {
        return rows(statement.executeQuery(sql));
    }

    /** Each row as its values joined by spaces: those of the named columns, or else of all. */
    static List<String> rows(ResultSet result, String... labels) throws SQLException {
        List<String> rows = new ArrayList<>();
        int count = labels.length > 0 ? labels.length : result.getMetaData().getColumnCount();
        while (result.next()) {
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                cells.add(labels.length > 0 ? result.getString(labels[i]) : result.getString(i + 1));
            }
            rows.add(String.join(" ", cells));
        }
        return rows;
    }

    static void assertFails(String sqlState, ThrowingCallable call, String... messageParts) {
        assertThatThrownBy(call).isInstanceOfSatisfying(SQLException.class, failure -> {
            assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(sqlState);
            assertThat(messageParts)
                    .allSatisfy(part -> assertThat(failure.getMessage()).contains(part));
        });
    }
}
