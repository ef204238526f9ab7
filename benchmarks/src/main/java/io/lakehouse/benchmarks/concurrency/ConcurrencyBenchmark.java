package io.lakehouse.benchmarks.concurrency;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import io.lakehouse.benchmarks.suite.Dataset;
import io.lakehouse.benchmarks.suite.Query;
import io.lakehouse.benchmarks.suite.Suite;
import io.lakehouse.benchmarks.tpch.Tpch;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The work is the queries of TPC-H, each checked against the answer that it gave alone on one thread. */
@Command(
        name = "concurrency",
        description = "Many threads beside one, many connections beside one, and a short query beside long ones.")
public final class ConcurrencyBenchmark extends Benchmark {
    private static final String SHORT_QUERY = "SELECT count(*), sum(s_acctbal) FROM supplier WHERE s_nationkey = 7";
    private static final String LONG_QUERY = "SELECT count(DISTINCT l_comment) FROM lineitem";
    private static final int SHORT_RUNS = 200;

    @Mixin
    private Dataset dataset = new Dataset();

    @Option(names = "--connections", description = "That share the queries. Default: ${DEFAULT-VALUE}.")
    private int connections = 16;

    private record CheckedQuery(String sql, Answer expected) {
        static CheckedQuery of(Connection connection, String sql) throws SQLException {
            return new CheckedQuery(sql, Answer.of(connection, sql));
        }

        void runOn(Connection connection) throws SQLException {
            expectAnswer(sql, Answer.of(connection, sql), expected);
        }
    }

    @Override
    protected void run() throws Exception {
        Suite suite = new Tpch();
        Path warehouse = dataset.warehouse(suite, out());
        ExecutorService clients = Executors.newCachedThreadPool();
        try (Connection serial = Sql.connect(warehouse, 1)) {
            List<CheckedQuery> queries = new ArrayList<>();
            for (Query query : suite.queries()) {
                query.setUpOn(serial);
                queries.add(CheckedQuery.of(serial, query.sql()));
            }
            double[] millis = inTurns(
                    () -> share(queries, clients, warehouse, 1, 1),
                    () -> share(queries, clients, warehouse, 1, threads()),
                    () -> share(queries, clients, warehouse, connections, threads()));
            print("1 thread: %.0f ms", millis[0]);
            print("%d threads: %.0f ms, %.2f times as fast", threads(), millis[1], millis[0] / millis[1]);
            print(
                    "%d connections: %.0f ms, %.2f times the throughput of one",
                    connections, millis[2], millis[1] / millis[2]);
            shortBesideLong(
                    warehouse, clients, CheckedQuery.of(serial, SHORT_QUERY), CheckedQuery.of(serial, LONG_QUERY));
        } finally {
            clients.shutdownNow();
        }
    }

    /** Runs each query once, on whichever connection is free. */
    private static void share(
            List<CheckedQuery> queries, ExecutorService clients, Path warehouse, int count, int threads)
            throws InterruptedException, ExecutionException {
        Queue<CheckedQuery> waiting = new ConcurrentLinkedQueue<>(queries);
        Callable<Boolean> client = () -> {
            try (Connection connection = Sql.connect(warehouse, threads)) {
                for (CheckedQuery query = waiting.poll(); query != null; query = waiting.poll()) {
                    query.runOn(connection);
                }
            }
            return true;
        };
        for (Future<Boolean> outcome : clients.invokeAll(Collections.nCopies(count, client))) {
            outcome.get();
        }
    }

    private void shortBesideLong(Path warehouse, ExecutorService clients, CheckedQuery brief, CheckedQuery lengthy)
            throws Exception {
        try (Connection first = connect(warehouse);
                Connection second = connect(warehouse)) {
            double alone = Stopwatch.inTurns(SHORT_RUNS, SHORT_RUNS, () -> brief.runOn(first))[0];
            Future<Double> longMillis = clients.submit(() -> Stopwatch.millis(() -> lengthy.runOn(second)));
            DoubleStream.Builder times = DoubleStream.builder();
            do {
                times.add(Stopwatch.millis(() -> brief.runOn(first)));
            } while (!longMillis.isDone());
            double[] beside = times.build().toArray();
            print(
                    "short query: %.2f ms alone; beside one of %.0f ms, median %.2f ms and slowest %.2f ms of %d",
                    alone,
                    longMillis.get(),
                    Stopwatch.median(beside),
                    Arrays.stream(beside).max().orElseThrow(),
                    beside.length);
        }
    }
}
