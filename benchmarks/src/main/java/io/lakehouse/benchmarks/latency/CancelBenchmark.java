package io.lakehouse.benchmarks.latency;

import static java.util.stream.Collectors.joining;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Cancels long statements at evenly spread moments, and reports the longest wait for each to end. */
@Command(name = "cancel", description = "The time from Statement.cancel to the end of statements of each kind.")
public final class CancelBenchmark extends Benchmark {
    private static final String CANCELLED = "57014";
    private static final int MANY_FILES = 1000;
    private static final double NANOS_PER_MILLI = 1e6;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    @Option(names = "--rows", description = "In the large table. Default: ${DEFAULT-VALUE}.")
    private long rows = 10_000_000;

    @Option(names = "--only", description = "Runs the statements whose names contain this.")
    private String only = "";

    /** How long the statement went on after it was cancelled: by the clock, and on its own thread's processor time. */
    private record Delay(double millis, double processorMillis) {}

    @Override
    protected void run() throws Exception {
        try (Scratch scratch = new Scratch();
                Connection connection = connect(scratch.resolve("warehouse"))) {
            Sql.execute(
                    connection,
                    "CREATE TABLE big AS SELECT id, hash(id) % 1000000 AS k, md5(CAST(id AS VARCHAR)) AS s FROM generate_series(1, "
                            + rows + ") g(id)");
            Sql.execute(connection, "CREATE TABLE small AS SELECT * FROM generate_series(1, 10) g(id)");
            print("%-20s %12s %10s %12s %14s", "", "whole ms", "cancelled", "longest ms", "processor ms");
            for (Map.Entry<String, String> statement : statements().entrySet()) {
                if (statement.getKey().contains(only)) {
                    measure(statement.getKey(), statement.getValue(), connection);
                }
            }
            expect(
                    "The number of rows",
                    Answer.of(connection, "SELECT count(*) FROM big").firstRow(),
                    Long.toString(rows));
        }
    }

    private static Map<String, String> statements() {
        String joins = IntStream.range(1, 60)
                .mapToObj(i -> " JOIN small t%d ON t%d.id = t%d.id".formatted(i, i, i - 1))
                .collect(joining());
        Map<String, String> statements = new LinkedHashMap<>();
        statements.put(
                "planning",
                "EXPLAIN " + String.join(" UNION ALL ", Collections.nCopies(20, "SELECT t0.id FROM small t0" + joins)));
        statements.put("scan", "SELECT count(*) FROM big WHERE sha256(s) LIKE '%abcdef%'");
        statements.put("hash join", "SELECT max(a.s), max(b.s) FROM big a JOIN big b ON a.s = b.s");
        statements.put(
                "loop join", "SELECT count(*) FROM big a, big b WHERE a.id < 30000 AND b.id < 30000 AND a.k + b.k = 7");
        statements.put("aggregate", "SELECT max(n) FROM (SELECT count(*) AS n FROM big GROUP BY s)");
        statements.put("median", "SELECT median(k) FROM big");
        statements.put("sort", "SELECT * FROM big ORDER BY s");
        statements.put("window", "SELECT max(r) FROM (SELECT rank() OVER (ORDER BY s) AS r FROM big)");
        statements.put("insert", "INSERT INTO big SELECT * FROM big");
        statements.put(
                "partitioned write",
                "CREATE OR REPLACE TABLE parts PARTITIONED BY (bucket(" + MANY_FILES + ", id)) AS SELECT * FROM big");
        statements.put("update", "UPDATE big SET k = k + 1 WHERE id % 2 = 0");
        statements.put("merge", "MERGE INTO big t USING big s ON t.s = s.s WHEN MATCHED THEN UPDATE SET k = 0");
        statements.put("optimize", "OPTIMIZE big ORDER BY s");
        return statements;
    }

    private void measure(String name, String sql, Connection connection) throws Exception {
        connection.setAutoCommit(false);
        double whole = Stopwatch.inTurns(Math.min(1, warmups()), 1, () -> {
            Sql.execute(connection, sql);
            connection.rollback();
        })[0];
        List<Delay> delays = new ArrayList<>();
        for (int run = 0; run < runs(); run++) {
            cancelAfter((long) (whole * (run + 0.5) / runs()), sql, connection).ifPresent(delays::add);
            connection.rollback();
        }
        connection.setAutoCommit(true);
        print(
                "%-20s %12.0f %10d %12.1f %14.1f",
                name,
                whole,
                delays.size(),
                delays.stream().mapToDouble(Delay::millis).max().orElse(Double.NaN),
                delays.stream().mapToDouble(Delay::processorMillis).max().orElse(Double.NaN));
    }

    /** Empty if the statement had ended by then. One that ends by itself after the call counts too. */
    private static Optional<Delay> cancelAfter(long millis, String sql, Connection connection) throws Exception {
        try (Statement statement = connection.createStatement()) {
            FutureTask<Long> run = new FutureTask<>(() -> runToEnd(statement, sql));
            Thread thread = new Thread(run);
            thread.start();
            thread.join(Math.max(1, millis));
            long processorTime = THREADS.getThreadCpuTime(thread.getId());
            if (run.isDone()) {
                run.get();
                return Optional.empty();
            }
            long start = System.nanoTime();
            statement.cancel();
            long processorTimeAtEnd = run.get();
            return Optional.of(new Delay(
                    Stopwatch.millisSince(start), (double) (processorTimeAtEnd - processorTime) / NANOS_PER_MILLI));
        }
    }

    /** Gives the processor time of its thread. */
    private static long runToEnd(Statement statement, String sql) throws SQLException {
        try {
            statement.execute(sql);
        } catch (SQLException e) {
            if (!CANCELLED.equals(e.getSQLState())) {
                throw e;
            }
        }
        return THREADS.getCurrentThreadCpuTime();
    }
}
