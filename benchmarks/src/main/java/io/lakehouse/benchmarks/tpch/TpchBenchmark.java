package io.lakehouse.benchmarks.tpch;

import io.lakehouse.benchmarks.suite.SuiteBenchmark;
import picocli.CommandLine.Command;

/** Runs {@link Tpch}. */
@Command(name = "tpch", description = "The 22 queries of TPC-H beside DuckDB.")
public final class TpchBenchmark extends SuiteBenchmark {
    public TpchBenchmark() {
        super(new Tpch());
    }
}
