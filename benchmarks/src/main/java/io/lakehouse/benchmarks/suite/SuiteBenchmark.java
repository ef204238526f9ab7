package io.lakehouse.benchmarks.suite;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * Generates a suite's tables once, then runs its queries on both engines through JDBC.
 *
 * <p>DuckDB reads the very Parquet files that Lakehouse wrote, with the same number of threads and its footer cache
 * on. After warm-up rounds of the whole suite, the engines take turns at each query, and the median time counts.
 */
public abstract class SuiteBenchmark implements Callable<Integer> {
    private static final double NANOS_PER_MILLI = 1e6;
    private static final String LOADED_MARK = ".loaded";

    @Option(names = "--scale", description = "The scale factor. Default: ${DEFAULT-VALUE}.")
    private double scale = 1;

    @Option(names = "--queries", split = ",", description = "The queries to run, such as 1,6. Default: all.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--threads", description = "For each engine. Default: ${DEFAULT-VALUE}.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--warmups", description = "Rounds that are not timed. Default: ${DEFAULT-VALUE}.")
    private int warmups = 5;

    @Option(names = "--runs", description = "Timed runs of each query. Default: ${DEFAULT-VALUE}.")
    private int runs = 5;

    @Option(names = "--format", description = "The table format. Default: ${DEFAULT-VALUE}.")
    private String format = "iceberg";

    @Option(names = "--data", description = "Where generated tables are kept. Default: ${DEFAULT-VALUE}.")
    private Path data = Path.of("benchmarks/target/data");

    @Option(names = "--explain", description = "Prints our EXPLAIN ANALYZE of each query.")
    private boolean explain;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

    protected abstract List<GeneratedTable> tables(double scaleFactor);

    protected abstract List<Query> queries() throws IOException;

    @Override
    public Integer call() throws SQLException, IOException {
        Path warehouse =
                data.resolve(command.name() + "-" + scale + "-" + format).toAbsolutePath();
        List<Query> queries = queries().stream()
                .filter(query -> chosen.isEmpty() || chosen.contains(query.name()))
                .toList();
        try (Connection ours = DriverManager.getConnection("jdbc:lakehouse:" + warehouse + "?threads=" + threads);
                Connection peer = DuckDb.open(threads)) {
            load(ours, warehouse);
            for (GeneratedTable table : tables(scale)) {
                DuckDb.createView(peer, table.name(), ours);
            }
            List<Query> agreed = check(queries, ours, peer);
            if (runs > 0 && !agreed.isEmpty()) {
                measure(agreed, ours, peer);
            }
            return agreed.size() == queries.size() ? 0 : 1;
        }
    }

    private void load(Connection connection, Path warehouse) throws SQLException, IOException {
        if (Files.exists(warehouse.resolve(LOADED_MARK))) {
            return;
        }
        for (GeneratedTable table : tables(scale)) {
            out().println("Generating " + table.name());
            table.load(connection, format);
        }
        Files.createFile(warehouse.resolve(LOADED_MARK));
    }

    /** The queries to which both engines give the same answer. */
    private List<Query> check(List<Query> queries, Connection ours, Connection peer) {
        List<Query> agreed = new ArrayList<>();
        for (Query query : queries) {
            try {
                setUp(query, ours);
                setUp(query, peer);
                Answer.of(ours, query.sql())
                        .differenceFrom(Answer.of(peer, query.sql()))
                        .ifPresentOrElse(
                                difference -> out().println("Query " + query.name() + " gives " + difference),
                                () -> agreed.add(query));
                if (explain && runs == 0) {
                    explain(query, ours);
                }
            } catch (SQLException e) {
                out().println("Query " + query.name() + " fails: " + e.getMessage());
            }
        }
        out().println(agreed.size() + " of " + queries.size() + " answers equal DuckDB's");
        return agreed;
    }

    private void measure(List<Query> queries, Connection ours, Connection peer) throws SQLException {
        for (int round = 0; round < warmups; round++) {
            for (Query query : queries) {
                millis(ours, query);
            }
        }
        RatioReport report = new RatioReport(out(), "DuckDB");
        for (Query query : queries) {
            double[] ourTimes = new double[runs];
            double[] peerTimes = new double[runs];
            for (int run = 0; run < runs; run++) {
                ourTimes[run] = millis(ours, query);
                peerTimes[run] = millis(peer, query);
            }
            report.add(query.name(), ourTimes, peerTimes);
            if (explain) {
                explain(query, ours);
            }
        }
        report.finish();
    }

    private void explain(Query query, Connection ours) throws SQLException {
        Answer.of(ours, "EXPLAIN ANALYZE " + query.sql()).rows().forEach(row -> out().println(row.get(0)));
    }

    private static void setUp(Query query, Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : query.setUp()) {
                statement.execute(sql);
            }
        }
    }

    private static double millis(Connection connection, Query query) throws SQLException {
        long start = System.nanoTime();
        Answer.of(connection, query.sql());
        return (System.nanoTime() - start) / NANOS_PER_MILLI;
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }
}
