package io.lakehouse.benchmarks.upserts;

import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A table of the upsert experiment, in SQL that both Lakehouse and Spark take. Each round replaces another hundredth of
 * the rows, spread evenly over all the files.
 *
 * @param rows a multiple of a hundred
 */
record Orders(String table, UpsertMode mode, long rows) {
    static final int ROUNDS = 10;

    private static final int STRIDE = 100;

    /** The primes only scatter the values. {@link #expectedTotals} repeats these terms. */
    private static final String COLUMNS = "id, ts, id * 7919 % 1000003 AS customer,"
            + " CAST((id + ts) % 997 AS INT) AS quantity, CAST(id * 31 % 100003 + ts AS DOUBLE) AS amount,"
            + " 'region-' || CAST(id % 23 AS STRING) AS region, 'order-' || CAST(id * 13 AS STRING) AS note";

    String create() {
        return "CREATE TABLE " + table + " " + mode.definition() + " AS " + select("n", 0, series(rows));
    }

    /** Rounds count from 1. */
    String upsert(int round) {
        String source = select(idsOf(round), round, series(rows / STRIDE));
        return mode.isKeyed()
                ? "INSERT INTO " + table + " " + source
                : "MERGE INTO " + table + " t USING (" + source + ") s ON t.id = s.id"
                        + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *";
    }

    String upsertInSpark(int round) {
        return "INSERT INTO " + table + " " + select(idsOf(round), round, "range(" + rows / STRIDE + ") g(n)");
    }

    /** Writes the first row again as it was loaded. */
    String touchInSpark() {
        return "INSERT INTO " + table + " " + select("n", 0, "range(1) g(n)");
    }

    private static String idsOf(int round) {
        return "n * " + STRIDE + " + " + round;
    }

    private static String series(long count) {
        return "generate_series(0, " + (count - 1) + ") g(n)";
    }

    private static String select(String id, int round, String numbers) {
        return "SELECT " + COLUMNS + " FROM (SELECT " + id + " AS id, CAST(" + round + " AS BIGINT) AS ts FROM "
                + numbers + ") k";
    }

    /** Reads every column, and gives {@link #expectedTotals}. */
    String totals() {
        return "SELECT count(*), sum(id), sum(ts), sum(customer), sum(quantity), CAST(sum(amount) AS BIGINT),"
                + " sum(length(region)), sum(length(note)) FROM " + table;
    }

    /** After so many rounds, worked out with no engine, as values joined by tabs. */
    String expectedTotals(int rounds) {
        LongUnaryOperator ts = id -> id % STRIDE <= rounds ? id % STRIDE : 0;
        Stream<LongUnaryOperator> terms = Stream.of(
                id -> 1,
                id -> id,
                ts,
                id -> id * 7919 % 1000003,
                id -> (id + ts.applyAsLong(id)) % 997,
                id -> id * 31 % 100003 + ts.applyAsLong(id),
                id -> "region-".length() + Long.toString(id % 23).length(),
                id -> "order-".length() + Long.toString(id * 13).length());
        return terms.map(term ->
                        Long.toString(LongStream.range(0, rows).map(term).sum()))
                .collect(Collectors.joining("\t"));
    }
}
