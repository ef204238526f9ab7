package io.lakehouse.benchmarks.latency;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The least application: given a URL and a query, prints the first value. It uses nothing but JDBC. */
final class FirstRow {
    private FirstRow() {}

    @SuppressWarnings("SystemOut") // The parent process reads it.
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(arguments[1])) {
            System.out.println(result.next() ? result.getString(1) : "no rows");
        }
    }
}
