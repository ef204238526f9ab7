package io.lakehouse.sqllogic.compatibility;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A connection whose answers are sorted lines of text, with tabs between the values. */
record Database(Connection connection) implements AutoCloseable {
    static Database open(Path warehouse) throws SQLException {
        return new Database(DriverManager.getConnection(
                "jdbc:lakehouse:" + warehouse + "?timezone=UTC&vacuum_retention_check=false"));
    }

    void execute(String script) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(script);
        }
    }

    List<String> lines(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    values.add(rows.getString(column));
                }
                lines.add(String.join("\t", values));
            }
            Collections.sort(lines);
            return lines;
        }
    }

    /** The qualified names of the tables or of the views. */
    List<String> names(String type) throws SQLException {
        return lines("SELECT table_schema || '.' || table_name FROM information_schema.tables"
                + " WHERE table_schema <> 'information_schema' AND table_type = '" + type + "'");
    }

    List<String> tables() throws SQLException {
        return names("BASE TABLE");
    }

    /** Brings back every dropped table. */
    void undropAll() throws SQLException {
        for (String line : lines("VACUUM TRASH DRY RUN")) {
            String[] values = line.split("\t", -1);
            execute("UNDROP TABLE " + values[0] + "." + values[1]);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
