package io.lakehouse.benchmarks.latency;

import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.ChildProcess;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Spark;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times whole processes, from their start to their exit. The launcher builds the jar and its archive beforehand. */
@Command(name = "startup", description = "From the start of a JVM to the first row of a small table.")
public final class StartUpBenchmark extends Benchmark {
    private static final String QUERY = "SELECT greeting FROM main.small";
    private static final String GREETING = "hello";

    @Option(names = "--root", description = "The project's directory. Default: the current one.")
    private Path root = Path.of("");

    @Option(names = "--spark", description = "Starts Spark once too, and times it to its first row.")
    private boolean withSpark;

    @Override
    protected void run() throws Exception {
        try (Scratch scratch = new Scratch()) {
            Path warehouse = scratch.resolve("warehouse");
            try (Connection connection = connect(warehouse)) {
                Sql.execute(connection, "CREATE TABLE small AS SELECT " + Sql.literal(GREETING) + " AS greeting");
            }
            List<String> launcher =
                    List.of(root.resolve("lakehouse").toAbsolutePath().toString(), warehouse.toString(), "-c", QUERY);
            Path application = Path.of(FirstRow.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            String classPath = root.resolve("jdbc-driver/target/lakehouse-jdbc.jar") + File.pathSeparator + application;
            List<String> plainJar = ChildProcess.java(classPath, FirstRow.class, "jdbc:lakehouse:" + warehouse, QUERY);

            check(launcher);
            double[] millis = inTurns(() -> check(plainJar), () -> check(launcher));
            print("plain jar: %.0f ms", millis[0]);
            print("./lakehouse: %.0f ms", millis[1]);
            if (withSpark) {
                print("Spark: %.0f ms", sparkMillis(warehouse, scratch));
            }
        }
    }

    private static void check(List<String> command) throws IOException, InterruptedException {
        String output = ChildProcess.output(command);
        expect("Whether '" + output + "' holds the row", output.contains(GREETING), true);
    }

    private double sparkMillis(Path warehouse, Scratch scratch) throws ReflectiveOperationException {
        long start = System.nanoTime();
        try (Spark spark = Spark.iceberg(warehouse, scratch.resolve("spark"), threads())) {
            expect("Spark's answer", spark.sql(QUERY), List.of(GREETING));
            return Stopwatch.millisSince(start);
        }
    }
}
