package io.lakehouse.benchmarks.remote;

import io.lakehouse.benchmarks.measure.Answer;
import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.Stopwatch;
import io.lakehouse.benchmarks.suite.Dataset;
import io.lakehouse.benchmarks.suite.Query;
import io.lakehouse.benchmarks.tpch.Tpch;
import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.testing.FaultProxy;
import io.lakehouse.testing.S3Server;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Runs TPC-H and point queries on a local warehouse, and on a copy of it in S3Proxy behind a proxy that delays each
 * request. Both servers run in this JVM, so their work counts against the bucket's time.
 */
@Command(name = "s3", description = "TPC-H and point queries on a bucket with added latency, beside the local disk.")
public final class S3Benchmark extends Benchmark {
    private static final int POINT_QUERIES = 20;
    private static final int ORDERS_PER_SCALE = 1_500_000;

    @Mixin
    private Dataset dataset = new Dataset();

    @Option(names = "--latency", description = "Milliseconds added to each request. Default: ${DEFAULT-VALUE}.")
    private int latency = 30;

    @Option(names = "--requests", description = "Prints each request of the last run of each measurement.")
    private boolean showRequests;

    private final Map<String, Answer> answers = new HashMap<>();

    @Override
    protected void run() throws Exception {
        Tpch suite = new Tpch();
        Path warehouse = dataset.warehouse(suite, out());
        try (Connection local = connect(warehouse)) {
            for (Query query : suite.queries()) {
                query.setUpOn(local);
                answers.put(query.sql(), Answer.of(local, query.sql()));
            }
        }
        try (S3Server server = S3Server.start();
                FaultProxy proxy = FaultProxy.before(server.endpoint())) {
            String root = "s3://" + server.newBucket() + "/tpch";
            upload(Locations.of(warehouse), root, server);
            proxy.setLatency(Duration.ofMillis(latency));
            String local = "jdbc:lakehouse:" + warehouse + "?threads=" + threads();
            String remote = "jdbc:lakehouse:" + root + "?threads=" + threads() + "&"
                    + S3Server.asQuery(S3Server.optionsFor(proxy.endpoint()));
            List<String> queries = suite.queries().stream().map(Query::sql).toList();
            compareCold(queries, local, remote, proxy);
            compareWarm(queries, local, remote, proxy);
            measurePointQueries(local, remote, proxy);
        }
    }

    private static void upload(String directory, String root, S3Server server) {
        try (ObjectStores stores = new ObjectStores(server.options())) {
            ObjectStore store = stores.store();
            for (StoredObject file : store.listRecursively(directory)) {
                byte[] content = store.readAll(file);
                try (OutputFile copy = store.create(root + file.location().substring(directory.length()))) {
                    copy.write(content, 0, content.length);
                    copy.finish();
                }
            }
        }
    }

    private void compareCold(List<String> queries, String local, String remote, FaultProxy proxy) throws Exception {
        double[] millis = inTurns(() -> runCold(queries, local), () -> {
            proxy.takeRequests();
            runCold(queries, remote);
        });
        report("22 queries, starting with empty caches", millis, proxy.takeRequests());
    }

    /** Closing the last connection has emptied the cache of remote bytes. */
    private void runCold(List<String> queries, String url) throws SQLException {
        SharedCaches.clear();
        try (Connection connection = DriverManager.getConnection(url)) {
            runAll(queries, connection);
        }
    }

    private void compareWarm(List<String> queries, String local, String remote, FaultProxy proxy) throws Exception {
        try (Connection near = DriverManager.getConnection(local);
                Connection far = DriverManager.getConnection(remote)) {
            double[] millis = Stopwatch.inTurns(1, runs(), () -> runAll(queries, near), () -> {
                proxy.takeRequests();
                runAll(queries, far);
            });
            report("22 queries, with warm caches", millis, proxy.takeRequests());
        }
    }

    private void runAll(List<String> queries, Connection connection) throws SQLException {
        for (String sql : queries) {
            expectAnswer(sql, Answer.of(connection, sql), answers.getOrDefault(sql, new Answer(List.of())));
        }
    }

    private void report(String subject, double[] millis, List<String> requests) {
        print(
                "%s: %.0f ms local, %.0f ms in the bucket, ratio %.2f, %d requests",
                subject, millis[0], millis[1], millis[1] / millis[0], requests.size());
        if (showRequests) {
            requests.forEach(out()::println);
        }
    }

    private void measurePointQueries(String local, String remote, FaultProxy proxy) throws Exception {
        Random random = new Random(1);
        List<String> queries = new ArrayList<>();
        try (Connection near = DriverManager.getConnection(local);
                Connection far = DriverManager.getConnection(remote)) {
            for (int i = 0; i <= POINT_QUERIES; i++) {
                // TPC-H uses the first 8 of every 32 order keys.
                int key = 32 * random.nextInt((int) (ORDERS_PER_SCALE * dataset.scale() / 8)) + 1;
                String sql = "SELECT * FROM orders WHERE o_orderkey = " + key;
                answers.put(sql, Answer.of(near, sql));
                queries.add(sql);
            }
            runAll(List.of(queries.remove(0)), far);
            measureEach("Point query for a new key", queries, far, proxy);
            measureEach("Point query, repeated", queries, far, proxy);
        }
    }

    private void measureEach(String subject, List<String> queries, Connection connection, FaultProxy proxy)
            throws Exception {
        double[] millis = new double[queries.size()];
        List<String> most = List.of();
        for (int i = 0; i < millis.length; i++) {
            List<String> query = List.of(queries.get(i));
            proxy.takeRequests();
            millis[i] = Stopwatch.millis(() -> runAll(query, connection));
            List<String> requests = proxy.takeRequests();
            most = requests.size() > most.size() ? requests : most;
        }
        print("%s: median %.0f ms, at most %d requests", subject, Stopwatch.median(millis), most.size());
        if (showRequests) {
            most.forEach(out()::println);
        }
    }
}
