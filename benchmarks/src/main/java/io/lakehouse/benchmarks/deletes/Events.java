package io.lakehouse.benchmarks.deletes;

import static java.util.stream.Collectors.joining;

import io.lakehouse.benchmarks.measure.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The table of the delete experiment, in SQL that both Lakehouse and Spark take. Each DELETE removes a hundredth. */
final class Events {
    private static final int DELETE_COUNT = 10;
    private static final int STRIDE = 100;

    /** The primes only scatter the values. {@link #expectedTotals} repeats these terms. */
    private static final String COLUMNS = "id, id * 7919 % 1000003 AS customer,"
            + " CAST(id % 997 AS INT) AS quantity, CAST(id * 31 % 100003 AS DOUBLE) AS amount,"
            + " 'region-' || CAST(id % 23 AS STRING) AS region, 'event-' || CAST(id * 13 AS STRING) AS note";

    private final long rows;

    Events(long rows) {
        this.rows = rows;
    }

    void createAndDelete(Connection connection, DeleteMode mode) throws SQLException {
        Sql.execute(connection, create(mode));
        for (String delete : deletes(mode)) {
            Sql.execute(connection, delete);
        }
    }

    String create(DeleteMode mode) {
        return create(mode, "generate_series(0, " + (rows - 1) + ") g(id)");
    }

    String createInSpark(DeleteMode mode) {
        return create(mode, "range(" + rows + ")");
    }

    private static String create(DeleteMode mode, String ids) {
        return "CREATE TABLE main." + mode.table() + " USING " + mode.format() + " TBLPROPERTIES (" + mode.properties()
                + ") AS SELECT " + COLUMNS + " FROM " + ids;
    }

    static List<String> deletes(DeleteMode mode) {
        return IntStream.range(0, DELETE_COUNT)
                .mapToObj(round ->
                        "DELETE FROM main." + mode.table() + " WHERE id % " + STRIDE + " = " + round * DELETE_COUNT)
                .toList();
    }

    /** Reads every column, and gives {@link #expectedTotals}. */
    static String totals(DeleteMode mode) {
        return "SELECT count(*), sum(id), sum(customer), sum(quantity), CAST(sum(amount) AS BIGINT),"
                + " sum(length(region)), sum(length(note)) FROM main." + mode.table();
    }

    /** What is left after the deletes, worked out with no engine, as values joined by tabs. */
    String expectedTotals() {
        Stream<LongUnaryOperator> terms = Stream.of(
                id -> 1,
                id -> id,
                id -> id * 7919 % 1000003,
                id -> id % 997,
                id -> id * 31 % 100003,
                id -> ("region-" + id % 23).length(),
                id -> ("event-" + id * 13).length());
        return terms.map(term -> Long.toString(remainingIds().map(term).sum())).collect(joining("\t"));
    }

    LongStream remainingIds() {
        return LongStream.range(0, rows).filter(id -> id % DELETE_COUNT != 0);
    }
}
