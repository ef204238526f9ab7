package io.lakehouse.benchmarks.transfer;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.DuckDb;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.suite.Dataset;
import io.lakehouse.benchmarks.tpch.Tpch;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Both engines write the same rows as text, and then scan our file. Each scan must give what the Parquet files do. */
@Command(name = "text", description = "COPY TO and scans of TPC-H's lineitem as CSV and JSON, beside DuckDB's.")
public final class TextBenchmark extends Benchmark {
    private static final String SUMMARY = "SELECT count(*), sum(l_orderkey), sum(l_partkey), max(l_extendedprice),"
            + " max(l_discount), min(l_shipdate), max(l_receiptdate), min(l_shipmode), sum(length(l_comment)) FROM ";

    @Mixin
    private Dataset dataset = new Dataset();

    @Override
    protected void run() throws Exception {
        Path source = dataset.warehouse(new Tpch(), out());
        try (Scratch scratch = new Scratch();
                Connection ours = connect(source);
                Connection peer = DuckDb.open(threads())) {
            DuckDb.createView(peer, "lineitem", ours);
            Answer expected = Answer.of(peer, SUMMARY + "lineitem");
            RatioReport report = new RatioReport(out(), "Lakehouse", "DuckDB");
            for (String format : List.of("csv", "json")) {
                String file = Sql.literal(scratch.resolve("ours." + format));
                String theirs = Sql.literal(scratch.resolve("theirs." + format));
                // DuckDB would keep the apostrophe that guards a comment which starts with a dash.
                String options = format.equals("csv") ? " (ESCAPE_FORMULAS false)" : "";
                double[] writing = inTurns(
                        () -> Sql.execute(ours, "COPY lineitem TO " + file + options),
                        () -> Sql.execute(peer, "COPY (FROM lineitem) TO " + theirs));
                report.add("write " + format, writing[0], writing[1]);

                String scan = SUMMARY + "read_" + format + "(" + file + ")";
                double[] reading = inTurns(
                        () -> expectAnswer("Our scan", Answer.of(ours, scan), expected),
                        () -> expectAnswer("DuckDB's scan", Answer.of(peer, scan), expected));
                report.add("read " + format, reading[0], reading[1]);
            }
        }
    }
}
