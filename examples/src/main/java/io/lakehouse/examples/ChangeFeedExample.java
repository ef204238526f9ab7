package io.lakehouse.examples;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Keeps an Iceberg table up to date with a Delta table, by merging in what changed since the last time. */
public final class ChangeFeedExample {
    /**
     * Counts each row that entered the table as 1 and each that left as -1. What does not cancel out is, for each key,
     * at most its old row and its new one, however many commits lie between. The new one wins.
     */
    private static final String MERGE = """
            MERGE INTO prices_copy AS target
            USING (
              SELECT item, price, weight
              FROM (
                SELECT item, price,
                  sum(CASE WHEN _change_type IN ('insert', 'update_postimage') THEN 1 ELSE -1 END) AS weight
                FROM table_changes('prices', ?, ?)
                GROUP BY item, price)
              WHERE weight <> 0
              QUALIFY row_number() OVER (PARTITION BY item ORDER BY weight DESC) = 1) AS change
            ON target.item = change.item
            WHEN MATCHED AND change.weight < 0 THEN DELETE
            WHEN MATCHED THEN UPDATE SET price = change.price
            WHEN NOT MATCHED AND change.weight > 0 THEN INSERT VALUES (change.item, change.price)""";

    private ChangeFeedExample() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:temp:changes");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE prices (item VARCHAR NOT NULL, price INT) USING delta");
            statement.execute("CREATE TABLE prices_copy (item VARCHAR NOT NULL, price INT) USING iceberg");

            statement.execute("INSERT INTO prices VALUES ('apple', 3), ('pear', 4), ('plum', 5)");
            OffsetDateTime next = catchUp(connection, Instant.EPOCH.atOffset(ZoneOffset.UTC));
            print(statement, "first");

            statement.execute("UPDATE prices SET price = price + 1 WHERE item = 'apple'");
            statement.execute("UPDATE prices SET price = price * 2 WHERE item = 'apple'");
            statement.execute("DELETE FROM prices WHERE item = 'pear'");
            statement.execute("INSERT INTO prices VALUES ('quince', 9)");
            statement.execute("OPTIMIZE prices");
            catchUp(connection, next);
            print(statement, "then");
        }
    }

    /** Applies the commits from a time up to the newest, and returns the time from which to go on. */
    private static OffsetDateTime catchUp(Connection connection, OffsetDateTime from) throws SQLException {
        OffsetDateTime newest;
        try (Statement statement = connection.createStatement();
                ResultSet history = statement.executeQuery("SELECT max(committed_at) FROM \"prices$history\"")) {
            history.next();
            newest = history.getObject(1, OffsetDateTime.class);
        }
        try (PreparedStatement merge = connection.prepareStatement(MERGE)) {
            merge.setObject(1, from);
            merge.setObject(2, newest);
            merge.executeUpdate();
        }
        return newest.plus(1, ChronoUnit.MILLIS);
    }

    private static void print(Statement statement, String title) throws SQLException {
        List<String> prices = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery("SELECT item, price FROM prices_copy ORDER BY item")) {
            while (rows.next()) {
                prices.add(rows.getString("item") + " " + rows.getInt("price"));
            }
        }
        System.out.println(title + ": " + String.join(", ", prices));
    }
}
