package io.lakehouse.benchmarks.scaling;

import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import io.lakehouse.storage.cache.SharedCaches;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;

/** One run of a workload at one size, and the time of each of its steps. */
final class Trial {
    private final Connection connection;
    private final String format;
    private final Map<String, Double> millis = new LinkedHashMap<>();

    Trial(Connection connection, String format) {
        this.connection = connection;
        this.format = format;
    }

    /** The clauses of a new table whose key, if it needs one, is {@code id}. */
    String using(String partitioning) {
        return " USING " + format + " " + partitioning
                + (format.equals("hudi") ? " TBLPROPERTIES ('primaryKey' = 'id')" : "");
    }

    void prepare(String sql) throws SQLException {
        Sql.execute(connection, sql);
    }

    void forgetCaches() {
        SharedCaches.clear();
    }

    void time(String step, String sql) throws Exception {
        millis.put(step, Stopwatch.millis(() -> prepare(sql)));
    }

    void time(String step, String query, long expected) throws Exception {
        millis.put(step, Stopwatch.millis(() -> check(query, expected)));
    }

    /** Compares the first value of a query. */
    void check(String query, long expected) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            if (!rows.next() || rows.getLong(1) != expected) {
                throw new IllegalStateException(String.format("%.60s does not give %d", query, expected));
            }
        }
    }

    Map<String, Double> millis() {
        return millis;
    }
}
