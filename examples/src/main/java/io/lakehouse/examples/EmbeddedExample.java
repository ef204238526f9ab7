package io.lakehouse.examples;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Plain JDBC: a batch of inserts, a transaction, and a query on the past. */
public final class EmbeddedExample {
    private EmbeddedExample() {}

    public static void main(String[] arguments) throws SQLException {
        String warehouse = arguments.length > 0 ? arguments[0] : "temp:example";
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE OR REPLACE TABLE accounts (name VARCHAR NOT NULL, balance DECIMAL(12, 2))");
            openAccounts(connection, List.of("savings", "spending"));
            long opened = newestVersion(statement);

            connection.setAutoCommit(false);
            statement.executeUpdate("UPDATE accounts SET balance = balance - 30 WHERE name = 'savings'");
            statement.executeUpdate("UPDATE accounts SET balance = balance + 30 WHERE name = 'spending'");
            connection.commit();

            print(statement, "now", "accounts");
            print(statement, "before", "accounts FOR VERSION AS OF " + opened);
        }
    }

    /** A batch is one commit. */
    private static void openAccounts(Connection connection, List<String> names) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO accounts VALUES (?, ?)")) {
            for (String name : names) {
                insert.setString(1, name);
                insert.setBigDecimal(2, new BigDecimal("100.00"));
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static long newestVersion(Statement statement) throws SQLException {
        try (ResultSet history =
                statement.executeQuery("SELECT version FROM \"accounts$history\" ORDER BY committed_at DESC LIMIT 1")) {
            history.next();
            return history.getLong("version");
        }
    }

    private static void print(Statement statement, String title, String table) throws SQLException {
        try (ResultSet rows = statement.executeQuery("SELECT name, balance FROM " + table + " ORDER BY name")) {
            while (rows.next()) {
                System.out.println(title + ": " + rows.getString("name") + " " + rows.getBigDecimal("balance"));
            }
        }
    }
}
