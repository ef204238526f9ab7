package io.lakehouse.benchmarks.transfer;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.DuckDb;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.jdbc.Appender;
import io.lakehouse.jdbc.LakehouseConnection;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Both engines take the same rows through their appenders, and end with them in a zstd Parquet file. */
@Command(name = "append", description = "The appender beside DuckDB's, followed by its COPY to zstd Parquet.")
public final class AppenderBenchmark extends Benchmark {
    private static final String CREATE = "CREATE OR REPLACE TABLE t (id BIGINT, k INTEGER, x DOUBLE, s VARCHAR)";
    private static final String TOTALS = "SELECT count(*), sum(id), sum(k), max(x), count(DISTINCT s) FROM t";
    private static final List<String> NAMES =
            IntStream.range(0, 1000).mapToObj(i -> "name " + i).toList();

    @Option(names = "--rows", description = "Default: ${DEFAULT-VALUE}.")
    private int rows = 5_000_000;

    @Override
    protected void run() throws Exception {
        try (Scratch scratch = new Scratch();
                Connection ours = connect(scratch.resolve("warehouse"));
                Connection peer = DuckDb.open(threads())) {
            double[] millis = inTurns(() -> appendToOurs(ours), () -> appendToPeer(peer, scratch.resolve("t.parquet")));
            expectAnswer("Our table", Answer.of(ours, TOTALS), Answer.of(peer, TOTALS));
            new RatioReport(out(), "Lakehouse", "DuckDB").add("append", millis[0], millis[1]);
        }
    }

    private void appendToOurs(Connection connection) throws SQLException {
        Sql.execute(connection, CREATE);
        try (Appender appender = connection.unwrap(LakehouseConnection.class).createAppender("t")) {
            for (int row = 0; row < rows; row++) {
                appender.append((long) row)
                        .append(row % 97)
                        .append(row / 4.0)
                        .append(NAMES.get(row % NAMES.size()))
                        .endRow();
            }
            appender.finish();
        }
    }

    private void appendToPeer(Connection connection, Path file) throws SQLException {
        Sql.execute(connection, CREATE);
        try (DuckDBAppender appender = connection.unwrap(DuckDBConnection.class).createAppender("t")) {
            for (int row = 0; row < rows; row++) {
                appender.beginRow()
                        .append((long) row)
                        .append(row % 97)
                        .append(row / 4.0)
                        .append(NAMES.get(row % NAMES.size()))
                        .endRow();
            }
        }
        Sql.execute(connection, "COPY t TO " + Sql.literal(file) + " (COMPRESSION zstd)");
    }
}
