package io.lakehouse.benchmarks.concurrency;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.DuckDb;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Sql;
import io.lakehouse.benchmarks.measure.Stopwatch;
import io.lakehouse.benchmarks.suite.Dataset;
import io.lakehouse.benchmarks.suite.GeneratedTable;
import io.lakehouse.benchmarks.suite.Query;
import io.lakehouse.benchmarks.suite.Suite;
import io.lakehouse.benchmarks.tpch.Tpch;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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

/** The work is the queries of TPC-H, checked against the answers that they gave alone on one thread. */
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

    private record CheckedQuery(String name, String sql, Answer expected) {
        static CheckedQuery of(Connection connection, String name, String sql) throws SQLException {
            return new CheckedQuery(name, sql, Answer.of(connection, sql));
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
        try (Connection serial = Sql.connect(warehouse, 1);
                Connection parallel = connect(warehouse)) {
            List<CheckedQuery> queries = new ArrayList<>();
            for (Query query : suite.queries()) {
                query.setUpOn(serial);
                queries.add(CheckedQuery.of(serial, query.name(), query.sql()));
            }
            double oneConnection = compareThreads(queries, serial, parallel);
            compareThreadsOfDuckDb(suite, serial);
            compareConnections(queries, clients, warehouse, oneConnection);
            shortBesideLong(
                    warehouse,
                    clients,
                    CheckedQuery.of(serial, "short", SHORT_QUERY),
                    CheckedQuery.of(serial, "long", LONG_QUERY));
        } finally {
            clients.shutdownNow();
        }
    }

    /** Returns the time that all the queries take on many threads. */
    private double compareThreads(List<CheckedQuery> queries, Connection serial, Connection parallel) throws Exception {
        for (int round = 0; round < warmups(); round++) {
            for (CheckedQuery query : queries) {
                query.runOn(serial);
                query.runOn(parallel);
            }
        }
        RatioReport report = new RatioReport(out(), "1 thread", threads() + " threads");
        double total = 0;
        for (CheckedQuery query : queries) {
            double[] millis = Stopwatch.inTurns(
                    0, runs(), () -> Answer.of(serial, query.sql()), () -> Answer.of(parallel, query.sql()));
            report.add(query.name(), millis[0], millis[1]);
            total += millis[1];
        }
        report.summarize();
        return total;
    }

    /** Shows how much the machine gives to more threads. */
    private void compareThreadsOfDuckDb(Suite suite, Connection ours) throws Exception {
        try (Connection serial = DuckDb.open(1);
                Connection parallel = DuckDb.open(threads())) {
            for (Connection peer : List.of(serial, parallel)) {
                for (GeneratedTable table : suite.tables(dataset.scale())) {
                    DuckDb.createView(peer, table.name(), ours);
                }
                for (Query query : suite.queries()) {
                    query.setUpOn(peer);
                }
            }
            double[] millis = Stopwatch.inTurns(1, 1, () -> runAll(suite, serial), () -> runAll(suite, parallel));
            print("DuckDB: %.0f ms and %.0f ms, %.2f times as fast", millis[0], millis[1], millis[0] / millis[1]);
        }
    }

    private static void runAll(Suite suite, Connection connection) throws Exception {
        for (Query query : suite.queries()) {
            Answer.of(connection, query.sql());
        }
    }

    private void compareConnections(List<CheckedQuery> queries, ExecutorService clients, Path warehouse, double alone)
            throws Exception {
        Map<CheckedQuery, Answer> answers = Collections.synchronizedMap(new IdentityHashMap<>());
        double millis = Stopwatch.inTurns(1, runs(), () -> share(queries, clients, warehouse, answers))[0];
        answers.forEach((query, answer) -> expectAnswer(query.sql(), answer, query.expected()));
        print("%d connections: %.0f ms, %.2f times the throughput of one", connections, millis, alone / millis);
    }

    /** Runs each query once, on whichever connection is free. Opening the connections is part of the time. */
    private void share(
            List<CheckedQuery> queries, ExecutorService clients, Path warehouse, Map<CheckedQuery, Answer> answers)
            throws InterruptedException, ExecutionException {
        Queue<CheckedQuery> waiting = new ConcurrentLinkedQueue<>(queries);
        Callable<Boolean> client = () -> {
            try (Connection connection = connect(warehouse)) {
                for (CheckedQuery query = waiting.poll(); query != null; query = waiting.poll()) {
                    answers.put(query, Answer.of(connection, query.sql()));
                }
            }
            return true;
        };
        for (Future<Boolean> outcome : clients.invokeAll(Collections.nCopies(connections, client))) {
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
