package io.lakehouse.benchmarks;

import io.lakehouse.benchmarks.concurrency.ConcurrencyBenchmark;
import io.lakehouse.benchmarks.deletes.ArrowBenchmark;
import io.lakehouse.benchmarks.deletes.DeletesBenchmark;
import io.lakehouse.benchmarks.latency.CancelBenchmark;
import io.lakehouse.benchmarks.latency.CommitBenchmark;
import io.lakehouse.benchmarks.latency.PointQueryBenchmark;
import io.lakehouse.benchmarks.latency.StartUpBenchmark;
import io.lakehouse.benchmarks.planning.PlanningBenchmark;
import io.lakehouse.benchmarks.remote.S3Benchmark;
import io.lakehouse.benchmarks.scaling.ScalingBenchmark;
import io.lakehouse.benchmarks.tpcds.TpcdsBenchmark;
import io.lakehouse.benchmarks.tpch.TpchBenchmark;
import io.lakehouse.benchmarks.transfer.AppenderBenchmark;
import io.lakehouse.benchmarks.transfer.FetchBenchmark;
import io.lakehouse.benchmarks.transfer.LoadBenchmark;
import io.lakehouse.benchmarks.transfer.TextBenchmark;
import io.lakehouse.benchmarks.upserts.UpsertsBenchmark;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Each benchmark is a subcommand. It exits with 1 if an answer differs from its peer's. */
@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            TpchBenchmark.class,
            TpcdsBenchmark.class,
            S3Benchmark.class,
            LoadBenchmark.class,
            TextBenchmark.class,
            DeletesBenchmark.class,
            UpsertsBenchmark.class,
            PlanningBenchmark.class,
            ArrowBenchmark.class,
            FetchBenchmark.class,
            AppenderBenchmark.class,
            CancelBenchmark.class,
            PointQueryBenchmark.class,
            CommitBenchmark.class,
            StartUpBenchmark.class,
            ConcurrencyBenchmark.class,
            ScalingBenchmark.class
        })
public final class Benchmarks {
    Benchmarks() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }
}
