package io.lakehouse.benchmarks.suite;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.DuckDb;
import io.lakehouse.benchmarks.measure.RatioChart;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.SparkServer;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Runs a suite's queries on both engines through JDBC.
 *
 * <p>DuckDB reads the very Parquet files that Lakehouse wrote, with the same number of threads and its footer cache
 * on. After warm-up rounds of the whole suite, the engines take turns at each query, and the median time counts.
 */
public abstract class SuiteBenchmark extends Benchmark {
    @Mixin
    private Dataset dataset = new Dataset();

    @Option(names = "--queries", split = ",", description = "The queries to run, such as 1,6. Default: all.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--explain", description = "Prints our EXPLAIN ANALYZE of each query.")
    private boolean explain;

    @Option(names = "--chart", description = "Draws each query's ratio into this SVG file.")
    private @Nullable Path chart;

    @Option(names = "--beside", description = "Times us on tables of this format in DuckDB's place.")
    private @Nullable String otherFormat;

    @Option(names = "--spark", description = "Times us with engine=spark, on a local server, in DuckDB's place.")
    private boolean onSpark;

    private final Suite suite;

    protected SuiteBenchmark(Suite suite) {
        this.suite = suite;
    }

    @Override
    protected void run() throws Exception {
        List<Query> queries = suite.queries().stream()
                .filter(query -> chosen.isEmpty() || chosen.contains(query.name()))
                .toList();
        try (Connection ours = connect(dataset.warehouse(suite, out()));
                Connection peer = DuckDb.open(threads())) {
            for (GeneratedTable table : suite.tables(dataset.scale())) {
                DuckDb.createView(peer, table.name(), ours);
            }
            List<Query> agreed = check(queries, ours, peer);
            if (runs() > 0 && !agreed.isEmpty()) {
                if (onSpark) {
                    compareEngines(agreed, ours, peer);
                } else if (otherFormat == null) {
                    warmUp(agreed, ours);
                    measure(agreed, ours, peer, new RatioReport(out(), "Lakehouse", "DuckDB"));
                } else {
                    compareFormats(agreed, ours, peer, otherFormat);
                }
            }
            expect("The number of equal answers", agreed.size(), queries.size());
        }
    }

    /** The queries to which both engines give the same answer. */
    private List<Query> check(List<Query> queries, Connection ours, Connection peer) {
        List<Query> agreed = new ArrayList<>();
        for (Query query : queries) {
            try {
                query.setUpOn(ours);
                query.setUpOn(peer);
                Answer.of(ours, query.sql())
                        .differenceFrom(Answer.of(peer, query.sql()))
                        .ifPresentOrElse(
                                difference -> out().println("Query " + query.name() + " gives " + difference),
                                () -> agreed.add(query));
                if (explain && runs() == 0) {
                    explain(query, ours);
                }
            } catch (SQLException e) {
                out().println("Query " + query.name() + " fails: " + e.getMessage());
            }
        }
        out().println(agreed.size() + " of " + queries.size() + " answers equal DuckDB's");
        return agreed;
    }

    private void compareFormats(List<Query> queries, Connection ours, Connection judge, String format)
            throws Exception {
        try (Connection other = connect(dataset.warehouse(suite, format, out()))) {
            expect(
                    "The number of equal answers on " + format,
                    check(queries, other, judge).size(),
                    queries.size());
            warmUp(queries, ours);
            warmUp(queries, other);
            measure(queries, ours, other, new RatioReport(out(), dataset.format(), format));
        }
    }

    /** The check of its answers is Spark's warm-up. */
    private void compareEngines(List<Query> queries, Connection ours, Connection judge) throws Exception {
        try (Scratch scratch = new Scratch();
                SparkServer server = new SparkServer(scratch.resolve("spark"), threads());
                Connection remote = connect(dataset.warehouse(suite, out()))) {
            Sql.execute(remote, "SET spark.remote = " + Sql.literal(server.address()));
            Sql.execute(remote, "SET engine = spark");
            expect(
                    "The number of equal answers on Spark",
                    check(queries, remote, judge).size(),
                    queries.size());
            warmUp(queries, ours);
            measure(queries, ours, remote, new RatioReport(out(), "embedded", "Spark"));
        }
    }

    private void warmUp(List<Query> queries, Connection connection) throws SQLException {
        for (int round = 0; round < warmups(); round++) {
            for (Query query : queries) {
                Answer.of(connection, query.sql());
            }
        }
    }

    private void measure(List<Query> queries, Connection ours, Connection peer, RatioReport report) throws Exception {
        for (Query query : queries) {
            double[] millis = Stopwatch.inTurns(
                    0, runs(), () -> Answer.of(ours, query.sql()), () -> Answer.of(peer, query.sql()));
            report.add(query.name(), millis[0], millis[1]);
            if (explain) {
                explain(query, ours);
            }
        }
        report.summarize();
        if (chart != null) {
            String title = suite.name() + " at scale " + dataset.scale() + ": our time over DuckDB's (lower is faster)";
            Files.writeString(chart, RatioChart.toSvg(title, report.ratios()));
        }
    }

    private void explain(Query query, Connection ours) throws SQLException {
        Answer.of(ours, "EXPLAIN ANALYZE " + query.sql()).rows().forEach(row -> out().println(row.get(0)));
    }
}
