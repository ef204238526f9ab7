package io.lakehouse.sqllogic.write;

import io.lakehouse.sqllogic.TableVariant;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A JDBC connection with results as text: one string a row, its values separated by spaces. */
public final class Client implements AutoCloseable {
    private final Connection connection;

    public Client(String url) throws SQLException {
        connection = DriverManager.getConnection(url);
    }

    public static String url(TableVariant variant, Path warehouse) {
        return "jdbc:lakehouse:" + warehouse + "?" + variant.urlOptions();
    }

    public Connection connection() {
        return connection;
    }

    public long execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return statement.getLargeUpdateCount();
        }
    }

    public List<String> rows(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (results.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    values.add(String.valueOf(results.getString(column)));
                }
                rows.add(String.join(" ", values));
            }
            return rows;
        }
    }

    public long number(String sql) throws SQLException {
        return Long.parseLong(rows(sql).get(0));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
