package io.lakehouse.benchmarks.deletes;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Spark;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import io.lakehouse.benchmarks.measure.Work;
import java.sql.Connection;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Each engine creates its own table in each mode, which warms it up, and is then timed once on the ten DELETEs. Only
 * the scans afterwards are repeated.
 */
@Command(
        name = "deletes",
        description = "Ten DELETEs of scattered rows in each way of recording them, and scans after them.")
public final class DeletesBenchmark extends Benchmark {
    @Option(names = "--rows", description = "Before the deletes. Default: ${DEFAULT-VALUE}.")
    private long rows = 10_000_000;

    @Option(names = "--format", description = "iceberg or delta. Default: ${DEFAULT-VALUE}.")
    private String format = "iceberg";

    @Option(names = "--modes", split = ",", description = "Of ${COMPLETION-CANDIDATES}. Default: all of the format's.")
    private List<DeleteMode> modes = List.of(DeleteMode.values());

    @Option(names = "--spark", description = "Runs the DELETEs in Spark too.")
    private boolean withSpark;

    @Override
    protected void run() throws Exception {
        modes = modes.stream().filter(mode -> mode.format().equals(format)).toList();
        expect("Whether the format " + format + " has one of the modes", !modes.isEmpty(), true);
        Events events = new Events(rows);
        String expected = events.expectedTotals();
        try (Scratch scratch = new Scratch();
                Connection connection = connect(scratch.resolve("warehouse"))) {
            double[] millis = new double[modes.size()];
            for (int index = 0; index < modes.size(); index++) {
                DeleteMode mode = modes.get(index);
                Sql.execute(connection, events.create(mode));
                for (String delete : Events.deletes(mode)) {
                    millis[index] += Stopwatch.millis(() -> Sql.execute(connection, delete));
                }
                expect(
                        "What is left in " + mode.table(),
                        Answer.of(connection, Events.totals(mode)).firstRow(),
                        expected);
                print("ten DELETEs, %s: %.0f ms", mode.table(), millis[index]);
            }
            compareReads(connection, "scan", Events::totals);
            compareReads(connection, "count", mode -> "SELECT count(*) FROM " + mode.table());
            if (withSpark) {
                compareWithSpark(scratch, events, expected, millis);
            }
        }
    }

    private void compareReads(Connection connection, String name, Function<DeleteMode, String> query) throws Exception {
        Answer expected = Answer.of(connection, query.apply(modes.get(0)));
        double[] millis = inTurns(modes.stream()
                .<Work>map(mode -> () -> expectAnswer(mode.table(), Answer.of(connection, query.apply(mode)), expected))
                .toArray(Work[]::new));
        RatioReport report = new RatioReport(out(), name, modes.get(0).table());
        for (int index = 0; index < modes.size(); index++) {
            report.add(modes.get(index).table(), millis[index], millis[0]);
        }
    }

    private Spark startSpark(Scratch scratch) throws ReflectiveOperationException {
        if (format.equals("iceberg")) {
            return Spark.iceberg(scratch.resolve("spark-warehouse"), scratch.resolve("spark"), threads());
        }
        Spark spark = Spark.delta(scratch.resolve("spark"), threads());
        spark.sql("CREATE SCHEMA main");
        return spark;
    }

    private void compareWithSpark(Scratch scratch, Events events, String expected, double[] ourMillis)
            throws Exception {
        try (Spark spark = startSpark(scratch)) {
            RatioReport report = new RatioReport(out(), "Lakehouse", "Spark");
            for (int index = 0; index < modes.size(); index++) {
                DeleteMode mode = modes.get(index);
                spark.sql(events.createInSpark(mode));
                double millis = 0;
                for (String delete : Events.deletes(mode)) {
                    millis += Stopwatch.millis(() -> spark.sql(delete));
                }
                expect("What Spark leaves in " + mode.table(), spark.sql(Events.totals(mode)), List.of(expected));
                report.add(mode.table(), ourMillis[index], millis);
            }
        }
    }
}
