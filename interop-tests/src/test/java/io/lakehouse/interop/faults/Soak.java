package io.lakehouse.interop.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The process of {@link SoakInteropTest}. It works in rounds, and measures itself between them, when its connections
 * are open and idle.
 */
final class Soak {
    private static final int CONNECTIONS = 32;
    private static final Duration LONGEST_ROUND = Duration.ofMinutes(1);
    private static final long HEAP_SLACK_MEGABYTES = 12;
    private static final int FILE_SLACK = 4;

    private final List<SoakWorker> workers = new ArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
    private final AtomicLong steps = new AtomicLong();
    private final AtomicLong conflicts = new AtomicLong();

    private record Usage(long heapMegabytes, int threads, long openFiles) {
        static Usage measure() {
            System.gc();
            return new Usage(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                            ? unix.getOpenFileDescriptorCount()
                            : 0);
        }
    }

    private Soak() {}

    /** Takes the warehouse and the number of seconds. */
    public static void main(String[] arguments) throws SQLException, InterruptedException, ExecutionException {
        Path warehouse = Path.of(arguments[0]);
        try (Connection connection = Sql.connect(warehouse)) {
            SoakWorker.createTables(connection);
        }
        Soak soak = new Soak();
        try {
            for (int number = 0; number < CONNECTIONS; number++) {
                soak.workers.add(new SoakWorker(warehouse, number));
            }
            soak.run(Duration.ofSeconds(Long.parseLong(arguments[1])));
        } finally {
            soak.threads.shutdownNow();
        }
    }

    private void run(Duration total) throws SQLException, InterruptedException, ExecutionException {
        long rounds = Math.max(2, total.dividedBy(LONGEST_ROUND));
        List<Usage> usages = new ArrayList<>();
        for (int round = 1; round <= rounds; round++) {
            work(total.dividedBy(rounds));
            usages.add(Usage.measure());
            report("Round " + round, usages.get(round - 1));
        }
        // The tables' histories reach their full length in the second round.
        int settled = rounds > 2 ? 1 : 0;
        Usage first = usages.get(settled);
        for (Usage usage : usages.subList(settled, usages.size())) {
            assertThat(usage.heapMegabytes())
                    .as("the heap")
                    .isLessThanOrEqualTo(first.heapMegabytes() + HEAP_SLACK_MEGABYTES);
            assertThat(usage.threads())
                    .as("the threads")
                    .isLessThanOrEqualTo(first.threads() + Runtime.getRuntime().availableProcessors());
            assertThat(usage.openFiles()).as("the open files").isLessThanOrEqualTo(first.openFiles() + FILE_SLACK);
        }
        for (SoakWorker worker : workers) {
            worker.checkEverything();
            worker.close();
        }
    }

    private void work(Duration time) throws InterruptedException, ExecutionException {
        long deadline = System.nanoTime() + time.toNanos();
        List<Callable<Void>> tasks = new ArrayList<>();
        for (SoakWorker worker : workers) {
            tasks.add(() -> {
                while (System.nanoTime() - deadline < 0) {
                    step(worker);
                }
                return null;
            });
        }
        for (Future<Void> outcome : threads.invokeAll(tasks)) {
            outcome.get();
        }
    }

    private void step(SoakWorker worker) throws SQLException {
        try {
            worker.step();
            steps.incrementAndGet();
        } catch (SQLException e) {
            if (!Sql.CONFLICT.equals(e.getSQLState())) {
                throw e;
            }
            conflicts.incrementAndGet();
        }
    }

    private void report(String when, Usage usage) {
        System.out.printf(
                "%s: %d steps done, %d conflicts; heap %d MB, %d threads, %d open files%n",
                when, steps.get(), conflicts.get(), usage.heapMegabytes(), usage.threads(), usage.openFiles());
    }
}
