package io.lakehouse.interop.faults;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** JDBC in a line. */
final class Sql {
    static final String CONFLICT = "40001";
    static final String CANCELLED = "57014";

    private Sql() {}

    static Connection connect(Path warehouse) throws SQLException {
        return DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Every value of the result, row after row. */
    static List<Long> numbers(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<Long> values = new ArrayList<>();
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    values.add(rows.getLong(column));
                }
            }
            return values;
        }
    }
}
