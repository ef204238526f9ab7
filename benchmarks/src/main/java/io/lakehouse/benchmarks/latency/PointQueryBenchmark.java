package io.lakehouse.benchmarks.latency;

import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Each round looks up random keys in a table that is sorted by its key, with one prepared statement. */
@Command(name = "point", description = "A prepared query for one row by its key.")
public final class PointQueryBenchmark extends Benchmark {
    private static final int SEED = 1;

    @Option(names = "--rows", description = "In the table. Default: ${DEFAULT-VALUE}.")
    private int rows = 1_000_000;

    @Option(names = "--lookups", description = "In each round. Default: ${DEFAULT-VALUE}.")
    private int lookups = 500;

    @Override
    protected void run() throws Exception {
        try (Scratch scratch = new Scratch();
                Connection connection = connect(scratch.resolve("warehouse"))) {
            Sql.execute(
                    connection,
                    "CREATE TABLE accounts AS SELECT id, 'owner-' || CAST(id AS VARCHAR) AS owner, -id AS balance"
                            + " FROM generate_series(1, " + rows + ") g(id) ORDER BY id");
            Random random = new Random(SEED);
            double[] millis = new double[runs() * lookups];
            try (PreparedStatement query =
                    connection.prepareStatement("SELECT owner, balance FROM accounts WHERE id = ?")) {
                for (int lookup = 0; lookup < warmups() * lookups; lookup++) {
                    lookUp(query, 1 + random.nextInt(rows));
                }
                for (int lookup = 0; lookup < millis.length; lookup++) {
                    millis[lookup] = Stopwatch.millis(() -> lookUp(query, 1 + random.nextInt(rows)));
                }
            }
            print(
                    "point query: median %.2f ms, slowest %.2f ms",
                    Stopwatch.median(millis), Arrays.stream(millis).max().orElseThrow());
        }
    }

    private static void lookUp(PreparedStatement query, long id) throws SQLException {
        query.setLong(1, id);
        try (ResultSet result = query.executeQuery()) {
            List<String> found = new ArrayList<>();
            while (result.next()) {
                found.add(result.getString(1) + result.getLong(2));
            }
            expect("The account", found, List.of("owner-" + id + -id));
        }
    }
}
