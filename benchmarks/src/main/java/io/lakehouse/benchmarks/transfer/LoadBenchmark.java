package io.lakehouse.benchmarks.transfer;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.DuckDb;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.suite.Dataset;
import io.lakehouse.benchmarks.tpch.Tpch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Both engines copy the same Parquet files to new ones with zstd. DuckDB then reads both copies, to compare them. */
@Command(name = "load", description = "CREATE TABLE AS of TPC-H's lineitem beside DuckDB's COPY to zstd Parquet.")
public final class LoadBenchmark extends Benchmark {
    private static final String FINGERPRINT = "SELECT count(*), sum(hash(t)) FROM ";

    @Mixin
    private Dataset dataset = new Dataset();

    @Override
    protected void run() throws Exception {
        Path source = dataset.warehouse(new Tpch(), out());
        try (Scratch scratch = new Scratch();
                Connection original = connect(source);
                Connection ours = connect(scratch.resolve("warehouse"));
                Connection peer = DuckDb.open(threads())) {
            DuckDb.createView(peer, "lineitem", original);
            String rows = "SELECT * FROM read_parquet(" + Sql.literal(source.resolve("main/lineitem") + "/**/*.parquet")
                    + ")";
            String create = "CREATE OR REPLACE TABLE loaded USING " + dataset.format() + " AS " + rows;
            Path copy = scratch.resolve("copy.parquet");
            String export = "COPY (" + rows + ") TO " + Sql.literal(copy) + " (COMPRESSION zstd)";

            double[] millis = inTurns(() -> Sql.execute(ours, create), () -> Sql.execute(peer, export));

            DuckDb.createView(peer, "loaded", ours);
            Answer expected = Answer.of(peer, FINGERPRINT + "lineitem t");
            expectAnswer("Our copy", Answer.of(peer, FINGERPRINT + "loaded t"), expected);
            expectAnswer("DuckDB's copy", Answer.of(peer, FINGERPRINT + Sql.literal(copy) + " t"), expected);
            new RatioReport(out(), "Lakehouse", "DuckDB").add("load", millis[0], millis[1]);
            long size = Long.parseLong(Answer.of(ours, "SELECT sum(file_size_in_bytes) FROM \"loaded$files\"")
                    .firstRow());
            print("files: %,d bytes beside %,d, ratio %.3f", size, Files.size(copy), (double) size / Files.size(copy));
        }
    }
}
