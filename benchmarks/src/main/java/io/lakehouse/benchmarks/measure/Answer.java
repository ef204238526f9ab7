package io.lakehouse.benchmarks.measure;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a query, in a form that two engines can be compared in. */
public record Answer(List<List<@Nullable Object>> rows) {
    /** A decimal average or quotient has six fraction digits here, where DuckDB gives a double. */
    private static final double ABSOLUTE_TOLERANCE = 1e-6;

    private static final double RELATIVE_TOLERANCE = 1e-12;

    /** Runs the query and fetches every value. */
    public static Answer of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(columns);
                for (int column = 1; column <= columns; column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
            return new Answer(rows);
        }
    }

    /** The first row, as its values joined by tabs. */
    public String firstRow() {
        return rows.get(0).stream().map(String::valueOf).collect(joining("\t"));
    }

    /** How the answers differ, if they do. Rows that tie under ORDER BY may come in any order, so order is ignored. */
    public Optional<String> differenceFrom(Answer expected) {
        if (rows.size() != expected.rows.size()) {
            return Optional.of(rows.size() + " rows instead of " + expected.rows.size());
        }
        List<List<@Nullable Object>> unmatched = new ArrayList<>(expected.rows);
        for (List<@Nullable Object> row : rows) {
            if (!removeMatch(unmatched, row)) {
                return Optional.of("the row " + row + " instead of " + unmatched.get(0));
            }
        }
        return Optional.empty();
    }

    private static boolean removeMatch(List<List<@Nullable Object>> candidates, List<@Nullable Object> row) {
        for (Iterator<List<@Nullable Object>> iterator = candidates.iterator(); iterator.hasNext(); ) {
            List<@Nullable Object> candidate = iterator.next();
            if (candidate.size() == row.size()
                    && IntStream.range(0, row.size()).allMatch(i -> same(row.get(i), candidate.get(i)))) {
                iterator.remove();
                return true;
            }
        }
        return false;
    }

    private static boolean same(@Nullable Object left, @Nullable Object right) {
        if (!(left instanceof Number first) || !(right instanceof Number second)) {
            return (left == null || right == null)
                    ? Objects.equals(left, right)
                    : left.toString().equals(right.toString());
        }
        if (first instanceof Double || second instanceof Double) {
            double allowed = ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * Math.abs(second.doubleValue());
            return Math.abs(first.doubleValue() - second.doubleValue()) <= allowed;
        }
        return new BigDecimal(first.toString()).compareTo(new BigDecimal(second.toString())) == 0;
    }
}
