package io.lakehouse.benchmarks.planning;

import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.ChildProcess;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Stopwatch;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Cold is the first plan of a new JVM, class loading included. Warm is a later one, with whatever each side caches. */
@Command(
        name = "planning",
        description = "Planning scans of a table with very many files, beside iceberg-core or Delta Kernel.")
public final class PlanningBenchmark extends Benchmark {
    @Option(
            names = "--partitions",
            description = "Each has 100 files, in one manifest or ten commits. Default: ${DEFAULT-VALUE}.")
    private int partitions = 1000;

    @Option(names = "--delta", description = "A Delta table in place of an Iceberg one.")
    private boolean delta;

    @Override
    protected void run() throws Exception {
        try (Scratch scratch = new Scratch()) {
            Path warehouse = scratch.resolve("warehouse");
            if (delta) {
                ManyCommits.create(warehouse, partitions);
            } else {
                ManyFiles.create(warehouse, partitions);
            }
            Planner peer = delta ? Planner.DELTA_KERNEL : Planner.ICEBERG_CORE;
            RatioReport report = new RatioReport(out(), "Lakehouse", delta ? "Delta Kernel" : "iceberg-core");
            for (Planner.Scope scope : Planner.Scope.values()) {
                String name = scope.name().toLowerCase(Locale.ROOT);
                double[] warm = inTurns(
                        () -> check(Planner.LAKEHOUSE.countFiles(warehouse, scope), scope),
                        () -> check(peer.countFiles(warehouse, scope), scope));
                report.add(name + ", warm", warm[0], warm[1]);
                report.add(
                        name + ", cold",
                        coldMillis(Planner.LAKEHOUSE, scope, warehouse),
                        coldMillis(peer, scope, warehouse));
            }
        }
    }

    private double coldMillis(Planner planner, Planner.Scope scope, Path warehouse) throws Exception {
        List<String> command = ChildProcess.java(
                System.getProperty("java.class.path"),
                Planner.class,
                planner.name(),
                scope.name(),
                warehouse.toString());
        double[] millis = new double[runs()];
        for (int run = 0; run < millis.length; run++) {
            String[] output = ChildProcess.output(command).split(" ", -1);
            check(Integer.parseInt(output[0]), scope);
            millis[run] = Double.parseDouble(output[1]);
        }
        return Stopwatch.median(millis);
    }

    private void check(int files, Planner.Scope scope) {
        int wantedPartitions = scope == Planner.Scope.FULL_SCAN ? partitions : 1;
        expect("The number of planned files", files, wantedPartitions * ManyFiles.FILES_PER_PARTITION);
    }
}
