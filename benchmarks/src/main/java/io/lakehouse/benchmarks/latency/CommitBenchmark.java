package io.lakehouse.benchmarks.latency;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.Arrays;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * A first table warms the JVM up, so that early commits are not slow for another reason. On a second, the median of the
 * eleven commits around the 10th is compared with that of the last eleven.
 */
@Command(name = "commits", description = "Single-row INSERTs, each a commit: the last beside the 10th.")
public final class CommitBenchmark extends Benchmark {
    private static final int WINDOW = 11;
    private static final int EARLY_COMMIT = 10;
    private static final int COMMITS_PER_WARMUP = 60;

    @Option(names = "--commits", description = "At least 15. Default: ${DEFAULT-VALUE}.")
    private int commits = 1000;

    @Option(names = "--format", description = "The table format. Default: ${DEFAULT-VALUE}.")
    private String format = "iceberg";

    @Override
    protected void run() throws Exception {
        try (Scratch scratch = new Scratch();
                Connection connection = connect(scratch.resolve("warehouse"))) {
            insert(connection, "warm_up", warmups() * COMMITS_PER_WARMUP);
            double[] millis = insert(connection, "timed", commits);
            long sum = (long) commits * (commits - 1) / 2;
            expect(
                    "What was inserted",
                    Answer.of(connection, "SELECT count(*), sum(id) FROM timed").firstRow(),
                    commits + "\t" + sum);
            double early = medianFrom(millis, EARLY_COMMIT - 1 - WINDOW / 2);
            new RatioReport(out(), "commit " + commits, "commit " + EARLY_COMMIT)
                    .add("INSERT", medianFrom(millis, commits - WINDOW), early);
        }
    }

    private double[] insert(Connection connection, String table, int count) throws Exception {
        Sql.execute(connection, "CREATE TABLE " + table + " (id BIGINT, note VARCHAR) USING " + format);
        double[] millis = new double[count];
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (?, 'note')")) {
            for (int id = 0; id < count; id++) {
                insert.setLong(1, id);
                millis[id] = Stopwatch.millis(insert::executeUpdate);
            }
        }
        return millis;
    }

    private static double medianFrom(double[] millis, int first) {
        return Stopwatch.median(Arrays.copyOfRange(millis, first, first + WINDOW));
    }
}
