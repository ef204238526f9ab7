package io.lakehouse.benchmarks.transfer;

import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.DuckDb;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.suite.Dataset;
import io.lakehouse.benchmarks.tpch.Tpch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Reads every value with the getter of its type, and adds up hashes that the two drivers must agree on. */
@Command(name = "fetch", description = "Rows of TPC-H's lineitem through a ResultSet, beside DuckDB's driver.")
public final class FetchBenchmark extends Benchmark {
    private static final int ORDER_KEYS_PER_SCALE = 1_000_000;

    @Mixin
    private Dataset dataset = new Dataset();

    private record Fetched(long rows, long checksum) {}

    @Override
    protected void run() throws Exception {
        // An order has four lines on average, and a quarter of the keys are used.
        String sql = "SELECT * FROM lineitem WHERE l_orderkey <= " + Math.round(dataset.scale() * ORDER_KEYS_PER_SCALE);
        try (Connection ours = connect(dataset.warehouse(new Tpch(), out()));
                Connection peer = DuckDb.open(threads())) {
            DuckDb.createView(peer, "lineitem", ours);
            Fetched expected = fetch(peer, sql);
            double[] millis =
                    inTurns(() -> expect("What we fetch", fetch(ours, sql), expected), () -> fetch(peer, sql));
            new RatioReport(out(), "Lakehouse", "DuckDB").add(expected.rows() + " rows", millis[0], millis[1]);
        }
    }

    private static Fetched fetch(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int[] types = new int[result.getMetaData().getColumnCount()];
            for (int index = 0; index < types.length; index++) {
                types[index] = result.getMetaData().getColumnType(index + 1);
            }
            long rows = 0;
            long checksum = 0;
            while (result.next()) {
                rows++;
                for (int index = 0; index < types.length; index++) {
                    checksum += hash(result, index + 1, types[index]);
                }
            }
            return new Fetched(rows, checksum);
        }
    }

    private static long hash(ResultSet result, int column, int type) throws SQLException {
        return switch (type) {
            case Types.BIGINT -> result.getLong(column);
            case Types.INTEGER -> result.getInt(column);
            case Types.DECIMAL -> result.getBigDecimal(column).hashCode();
            case Types.DATE -> result.getDate(column).hashCode();
            default -> result.getString(column).hashCode();
        };
    }
}
