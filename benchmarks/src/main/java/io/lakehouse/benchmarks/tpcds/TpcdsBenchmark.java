package io.lakehouse.benchmarks.tpcds;

import io.lakehouse.benchmarks.suite.SuiteBenchmark;
import picocli.CommandLine.Command;

/** Runs {@link Tpcds}. */
@Command(
        name = "tpcds",
        description = "The 99 queries of TPC-DS beside DuckDB. Four have two parts, such as 14a and 14b.")
public final class TpcdsBenchmark extends SuiteBenchmark {
    public TpcdsBenchmark() {
        super(new Tpcds());
    }
}
