package io.lakehouse.benchmarks.upserts;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.benchmarks.measure.Spark;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import io.lakehouse.benchmarks.measure.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Each engine warms up on a small table, and is then timed once on the upserts. Spark works on a copy of the table that
 * we loaded, after an upsert of one row has built Hudi's metadata table.
 */
@Command(
        name = "upserts",
        description = "Ten upserts of scattered rows in each format and mode, and scans before and after OPTIMIZE.")
public final class UpsertsBenchmark extends Benchmark {
    private static final String HEADER = "%-26s %10s %10s %14s %9s %14s %7s";
    private static final String ROW = "%-26s %10.0f %10.1f %14.0f %9.0f %14.0f %7.2f";
    private static final long MAX_WARM_UP_ROWS = 100_000;
    private static final int SPARK_WARM_UP_ROUNDS = 2;

    @Option(
            names = "--rows",
            description = "A multiple of 100. Each upsert has a hundredth. Default: ${DEFAULT-VALUE}.")
    private long rows = 10_000_000;

    @Option(names = "--modes", split = ",", description = "Of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<UpsertMode> modes = List.of(UpsertMode.values());

    @Option(names = "--spark", description = "Runs the upserts of the Hudi modes in Spark too.")
    private boolean withSpark;

    @Option(
            names = "--spark-upserts",
            description = "Spark runs so many, beside as many of our first. Default: ${DEFAULT-VALUE}.")
    private int sparkRounds = Orders.ROUNDS;

    @Override
    protected void run() throws Exception {
        expect("The remainder of --rows by 100", rows % 100, 0L);
        expect("Whether --spark-upserts is from 1 to 10", sparkRounds >= 1 && sparkRounds <= Orders.ROUNDS, true);
        try (Scratch scratch = new Scratch();
                Connection connection = connect(scratch.resolve("warehouse"))) {
            String expected = measured(modes.get(0)).expectedTotals(Orders.ROUNDS);
            print(HEADER, "", "upserts ms", "MB written", "first scan ms", "scan ms", "optimized ms", "ratio");
            Map<UpsertMode, double[]> ourMillis = new LinkedHashMap<>();
            for (UpsertMode mode : modes) {
                warmUp(connection, scratch, small(mode));
                ourMillis.put(mode, measure(connection, scratch, measured(mode), expected));
            }
            ourMillis.keySet().removeIf(mode -> !mode.isKeyed());
            if (withSpark) {
                compareWithSpark(scratch, ourMillis);
            }
        }
    }

    private Orders measured(UpsertMode mode) {
        return new Orders(mode.table(), mode, rows);
    }

    private Orders small(UpsertMode mode) {
        return new Orders("small_" + mode.table(), mode, Math.min(rows, MAX_WARM_UP_ROWS));
    }

    private void warmUp(Connection connection, Scratch scratch, Orders orders) throws SQLException, IOException {
        load(connection, scratch, orders);
        for (int round = 1; round <= Math.min(warmups(), Orders.ROUNDS); round++) {
            Sql.execute(connection, orders.upsert(round));
            Answer.of(connection, orders.totals());
        }
    }

    private void load(Connection connection, Scratch scratch, Orders orders) throws SQLException, IOException {
        Sql.execute(connection, orders.create());
        if (withSpark && orders.mode().isKeyed()) {
            Path table = directoryOf(scratch, orders);
            for (Path file : filesUnder(table)) {
                Path copy = scratch.resolve(orders.table()).resolve(table.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    /** Returns the time of each upsert. */
    private double[] measure(Connection connection, Scratch scratch, Orders orders, String expected) throws Exception {
        load(connection, scratch, orders);
        long loadedBytes = bytesUnder(directoryOf(scratch, orders));
        double[] millis = new double[Orders.ROUNDS];
        for (int index = 0; index < millis.length; index++) {
            String upsert = orders.upsert(index + 1);
            millis[index] = Stopwatch.millis(() -> Sql.execute(connection, upsert));
        }
        double megabytes = (bytesUnder(directoryOf(scratch, orders)) - loadedBytes) / 1e6;
        Work scan = () -> expect(
                "What is in " + orders.table(),
                Answer.of(connection, orders.totals()).firstRow(),
                expected);
        double firstScan = Stopwatch.millis(scan);
        double laterScan = inTurns(scan)[0];
        Sql.execute(connection, "OPTIMIZE " + orders.table());
        double optimizedScan = inTurns(scan)[0];
        print(
                ROW,
                orders.table(),
                Arrays.stream(millis).sum(),
                megabytes,
                firstScan,
                laterScan,
                optimizedScan,
                laterScan / optimizedScan);
        Sql.execute(connection, "DROP TABLE " + orders.table() + " PURGE");
        return millis;
    }

    private void compareWithSpark(Scratch scratch, Map<UpsertMode, double[]> ourMillis) throws Exception {
        try (Spark spark = Spark.hudi(scratch.resolve("spark"), threads())) {
            // We do not compact between upserts either.
            spark.sql("SET hoodie.compact.inline=false");
            RatioReport report = new RatioReport(out(), "Lakehouse", "Spark");
            for (Map.Entry<UpsertMode, double[]> ours : ourMillis.entrySet()) {
                upsertInSpark(spark, scratch, small(ours.getKey()), SPARK_WARM_UP_ROUNDS);
                Orders orders = measured(ours.getKey());
                double millis = upsertInSpark(spark, scratch, orders, sparkRounds);
                expect(
                        "What Spark leaves in " + orders.table(),
                        spark.sql(orders.totals()),
                        List.of(orders.expectedTotals(sparkRounds)));
                report.add(
                        sparkRounds + " upserts, " + orders.table(),
                        Arrays.stream(ours.getValue(), 0, sparkRounds).sum(),
                        millis);
            }
        }
    }

    private static double upsertInSpark(Spark spark, Scratch scratch, Orders orders, int rounds) throws Exception {
        spark.sql("CREATE TABLE " + orders.table() + " USING hudi LOCATION "
                + Sql.literal(scratch.resolve(orders.table())));
        spark.sql(orders.touchInSpark());
        double millis = 0;
        for (int round = 1; round <= rounds; round++) {
            String upsert = orders.upsertInSpark(round);
            millis += Stopwatch.millis(() -> spark.sql(upsert));
        }
        return millis;
    }

    private static Path directoryOf(Scratch scratch, Orders orders) {
        return scratch.resolve("warehouse").resolve("main").resolve(orders.table());
    }

    private static long bytesUnder(Path directory) throws IOException {
        return filesUnder(directory).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private static List<Path> filesUnder(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
