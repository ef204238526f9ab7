package io.lakehouse.examples;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;

/** Runs a script as a BI tool would: the driver's jar sits in a class loader of its own, which sees only the JDK. */
public final class IsolatedScript {
    private IsolatedScript() {}

    /** Takes the jar, a JDBC URL and a script, and prints every row of every result. */
    public static void main(String[] arguments) throws IOException, SQLException {
        URL[] jar = {Path.of(arguments[0]).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
            Driver driver = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
            try (Connection connection = driver.connect(arguments[1], new Properties())) {
                run(connection, Path.of(arguments[2]));
            }
        }
    }

    static void run(Connection connection, Path script) throws IOException, SQLException {
        try (Statement statement = connection.createStatement()) {
            boolean hasRows = statement.execute(Files.readString(script));
            while (hasRows || statement.getUpdateCount() >= 0) {
                if (hasRows) {
                    print(statement.getResultSet());
                }
                hasRows = statement.getMoreResults();
            }
        }
    }

    private static void print(ResultSet rows) throws SQLException {
        while (rows.next()) {
            List<String> cells = new ArrayList<>();
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                cells.add(rows.getString(column));
            }
            System.out.println(String.join(" ", cells));
        }
    }
}
