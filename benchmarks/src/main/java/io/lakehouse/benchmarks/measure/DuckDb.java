package io.lakehouse.benchmarks.measure;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** The peer engine, in memory, with extensions off. */
public final class DuckDb {
    private DuckDb() {}

    public static Connection open(int threads) throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("threads", Integer.toString(threads));
        Connection connection = DriverManager.getConnection("jdbc:duckdb:", options);
        Sql.execute(connection, "SET parquet_metadata_cache = true");
        return connection;
    }

    /** Shows DuckDB the data files of one of our tables, which must have no deleted rows. */
    public static void createView(Connection duckDb, String table, Connection ours) throws SQLException {
        String files = Answer.of(ours, "SELECT file_path FROM \"" + table + "$files\"").rows().stream()
                .map(row -> Sql.literal(String.valueOf(row.get(0)).replaceFirst("^file:", "")))
                .collect(joining(", "));
        Sql.execute(duckDb, "CREATE OR REPLACE VIEW " + table + " AS SELECT * FROM read_parquet([" + files + "])");
    }
}
