package io.lakehouse.benchmarks.measure;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Short forms of the JDBC calls that benchmarks make. */
public final class Sql {
    private Sql() {}

    public static Connection connect(Path warehouse, int threads) throws SQLException {
        return DriverManager.getConnection("jdbc:lakehouse:" + warehouse + "?threads=" + threads);
    }

    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }
}
