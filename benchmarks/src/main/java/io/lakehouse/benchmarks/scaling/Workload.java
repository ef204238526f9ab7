package io.lakehouse.benchmarks.scaling;

import static java.util.stream.Collectors.joining;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A way in which statements or tables get large. Each step's answer is known from arithmetic. */
enum Workload {
    VALUES(100_000) {
        @Override
        void run(Trial trial, int size) throws Exception {
            trial.prepare("CREATE TABLE t (id BIGINT, name VARCHAR, amount DECIMAL(12, 2))" + trial.using(""));
            String rows = list(size, i -> "(" + i + ", 'name " + i + "', " + i + ".50)");
            trial.time("INSERT", "INSERT INTO t VALUES " + rows);
            trial.check("SELECT sum(id) FROM t", sumTo(size));
            trial.time("SELECT", "SELECT sum(id) FROM (VALUES " + rows + ") v(id, name, amount)", sumTo(size));
        }
    },
    IN_LIST(10_000) {
        @Override
        void run(Trial trial, int size) throws Exception {
            trial.prepare("CREATE TABLE t" + trial.using("")
                    + " AS SELECT id, 'name ' || id AS name FROM generate_series(1, " + 2 * size + ") g(id)");
            String numbers = list(size, i -> Integer.toString(2 * i));
            trial.time("numbers", "SELECT sum(id) FROM t WHERE id IN (" + numbers + ")", 2 * sumTo(size));
            String names = list(size, i -> "'name " + i + "'");
            trial.time("strings", "SELECT sum(id) FROM t WHERE name IN (" + names + ")", sumTo(size));
            trial.time("DELETE", "DELETE FROM t WHERE id IN (" + numbers + ")");
            trial.check("SELECT sum(id) FROM t", (long) size * size);
        }
    },
    COLUMNS(2_000) {
        @Override
        void run(Trial trial, int size) throws Exception {
            trial.time(
                    "CREATE",
                    "CREATE TABLE t (id BIGINT, " + list(size, i -> "c" + i + " BIGINT") + ")" + trial.using(""));
            trial.time(
                    "INSERT",
                    "INSERT INTO t (id, " + list(size, i -> "c" + i) + ") SELECT id, " + list(size, i -> "id + " + i)
                            + " FROM generate_series(1, 100) g(id)");
            trial.time("SELECT", "SELECT " + list(size, i -> "c" + (size + 1 - i)) + " FROM t WHERE id = 7", 7L + size);
            trial.time("UPDATE", "UPDATE t SET " + list(size, i -> "c" + i + " = c" + i + " + 1") + " WHERE id <= 10");
            trial.check("SELECT sum(c" + size + ") FROM t", sumTo(100) + 100L * size + 10);
        }
    },
    PARTITIONS(10_000) {
        @Override
        void run(Trial trial, int size) throws Exception {
            trial.prepare("CREATE TABLE t (id BIGINT, part BIGINT)" + trial.using("PARTITIONED BY (part)"));
            trial.time(
                    "INSERT",
                    "INSERT INTO t SELECT id, id % " + size + " FROM generate_series(1, " + 10 * size + ") g(id)");
            trial.time("SELECT", "SELECT sum(id) FROM t", sumTo(10L * size));
            trial.check("SELECT count(*) FROM \"t$partitions\"", size);
        }
    },
    /** Times what it costs to use a table that has the snapshots. */
    SNAPSHOTS(10_000) {
        @Override
        void run(Trial trial, int size) throws Exception {
            trial.prepare("CREATE TABLE t (id BIGINT)" + trial.using(""));
            for (int id = 1; id < size; id++) {
                trial.prepare("INSERT INTO t VALUES (" + id + ")");
            }
            trial.time("INSERT", "INSERT INTO t VALUES (" + size + ")");
            trial.forgetCaches();
            trial.time("cold SELECT", "SELECT sum(id) FROM t", sumTo(size));
            trial.time("history", "SELECT least(count(*), " + size + ") FROM \"t$history\"", size);
        }
    };

    private final int size;

    Workload(int size) {
        this.size = size;
    }

    int size() {
        return size;
    }

    /** Starts in an empty warehouse. */
    abstract void run(Trial trial, int size) throws Exception;

    private static String list(int count, IntFunction<String> item) {
        return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(", "));
    }

    private static long sumTo(long last) {
        return last * (last + 1) / 2;
    }
}
