package io.lakehouse.benchmarks;

import io.lakehouse.benchmarks.tpcds.TpcdsBenchmark;
import io.lakehouse.benchmarks.tpch.TpchBenchmark;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Each benchmark is a subcommand. It exits with 1 if an answer differs from its peer's. */
@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {TpchBenchmark.class, TpcdsBenchmark.class})
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }
}
