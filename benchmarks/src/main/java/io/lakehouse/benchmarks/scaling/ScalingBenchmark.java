package io.lakehouse.benchmarks.scaling;

import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Stopwatch;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A ratio of up to 10 means that cost grows no faster than the work. Each round has a new warehouse. */
@Command(name = "scaling", description = "Large statements and tables, each beside a tenth of its size.")
public final class ScalingBenchmark extends Benchmark {
    private static final int FACTOR = 10;

    @Option(names = "--format", description = "The table format. Default: ${DEFAULT-VALUE}.")
    private String format = "iceberg";

    @Option(names = "--only", split = ",", description = "Some of ${COMPLETION-CANDIDATES}.")
    private List<Workload> workloads = List.of(Workload.values());

    @Option(names = "--divide", description = "Divides every size. Default: ${DEFAULT-VALUE}.")
    private int divisor = 1;

    @Override
    protected void run() throws Exception {
        RatioReport report = new RatioReport(out(), "full", "a tenth");
        for (Workload workload : workloads) {
            int size = workload.size() / divisor;
            // Making the snapshots takes minutes, and warms everything up.
            boolean once = workload == Workload.SNAPSHOTS;
            for (int round = 0; round < (once ? Math.min(1, warmups()) : warmups()); round++) {
                measure(workload, size / FACTOR);
            }
            List<Map<String, Double>> full = new ArrayList<>();
            List<Map<String, Double>> tenth = new ArrayList<>();
            for (int round = 0; round < (once ? 1 : runs()); round++) {
                full.add(measure(workload, size));
                tenth.add(measure(workload, size / FACTOR));
            }
            String name = size + " " + workload.name().toLowerCase(Locale.ROOT) + ": ";
            for (String step : full.get(0).keySet()) {
                report.add(name + step, median(full, step), median(tenth, step));
            }
            out().flush();
        }
    }

    private Map<String, Double> measure(Workload workload, int size) throws Exception {
        try (Scratch scratch = new Scratch();
                Connection connection = connect(scratch.resolve("warehouse"))) {
            Trial trial = new Trial(connection, format);
            workload.run(trial, size);
            return trial.millis();
        }
    }

    private static double median(List<Map<String, Double>> rounds, String step) {
        return Stopwatch.median(rounds.stream()
                .mapToDouble(round -> round.getOrDefault(step, Double.NaN))
                .toArray());
    }
}
