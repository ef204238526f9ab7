package io.lakehouse.sqllogic.script;

import io.lakehouse.sqllogic.TableVariant;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs the steps of a {@code .test} file through JDBC, on a fresh warehouse whose session zone is UTC. */
final class ScriptRunner {
    private static final String INTERNAL_ERROR = "XX000";
    private static final double RELATIVE_TOLERANCE = 1e-9;

    private ScriptRunner() {}

    /** What went wrong, each with its line. A statement that fails ends the run, since later steps build on it. */
    static List<String> run(List<Step> steps, Path warehouse, TableVariant variant) throws SQLException {
        return run(steps, warehouse + "?", variant);
    }

    /** The same for any warehouse, given as a location with the {@code ?} and any options that it needs. */
    static List<String> run(List<Step> steps, String address, TableVariant variant) throws SQLException {
        String url = "jdbc:lakehouse:" + address + "&timezone=UTC&" + variant.urlOptions();
        String warehouse = address.substring(0, address.indexOf('?'));
        List<String> problems = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (Step step :
                    steps.stream().filter(step -> step.appliesTo(variant)).toList()) {
                String sql = step.sql().replace("${warehouse}", warehouse);
                Optional<String> problem = check(statement, sql, step.expectation());
                problem.ifPresent(text -> problems.add("line " + step.line() + ": " + sql + "\n    " + text));
                if (problem.isPresent()
                        && (step.expectation() instanceof Step.Succeeds
                                || step.expectation() instanceof Step.Changes)) {
                    break;
                }
            }
        }
        return problems;
    }

    private static Optional<String> check(Statement statement, String sql, Step.Expectation expectation) {
        try {
            boolean hasRows = statement.execute(sql);
            int columns = hasRows ? statement.getResultSet().getMetaData().getColumnCount() : 0;
            List<String> rows = hasRows ? lines(statement.getResultSet(), columns) : List.of();
            if (expectation instanceof Step.Fails) {
                return Optional.of("expected an error, but it succeeded with " + rows);
            }
            if (expectation instanceof Step.Changes changes && changes.rows() != statement.getLargeUpdateCount()) {
                return Optional.of("expected the count " + changes.rows() + ", got " + statement.getLargeUpdateCount());
            }
            return expectation instanceof Step.Returns returns ? compare(returns, columns, rows) : Optional.empty();
        } catch (SQLException e) {
            return checkError(e, expectation);
        }
    }

    /** A crash never counts as the error that a step expects. */
    private static Optional<String> checkError(SQLException error, Step.Expectation expectation) {
        if (INTERNAL_ERROR.equals(error.getSQLState()) && error.getCause() != null) {
            List<StackTraceElement> frames =
                    Arrays.stream(error.getCause().getStackTrace()).limit(6).toList();
            return Optional.of("crashed: " + error.getMessage() + " at " + frames);
        }
        if (!(expectation instanceof Step.Fails fails)) {
            return Optional.of("failed: " + error.getMessage());
        }
        return error.getMessage().contains(fails.messagePart())
                ? Optional.empty()
                : Optional.of("expected an error with '" + fails.messagePart() + "', got: " + error.getMessage());
    }

    private static Optional<String> compare(Step.Returns returns, int columns, List<String> rows) {
        if (columns != returns.types().length()) {
            return Optional.of("expected " + returns.types().length() + " columns, got " + columns);
        }
        List<String> expected =
                returns.anyOrder() ? returns.rows().stream().sorted().toList() : returns.rows();
        List<String> actual = returns.anyOrder() ? rows.stream().sorted().toList() : rows;
        boolean same = expected.size() == actual.size()
                && IntStream.range(0, actual.size())
                        .allMatch(i -> sameRow(returns.types(), expected.get(i), actual.get(i)));
        return same ? Optional.empty() : Optional.of("expected " + expected + "\n    got      " + actual);
    }

    private static boolean sameRow(String types, String expected, String actual) {
        String[] wanted = expected.split("\t", -1);
        String[] found = actual.split("\t", -1);
        if (wanted.length != types.length() || found.length != types.length()) {
            return expected.equals(actual);
        }
        return IntStream.range(0, wanted.length)
                .allMatch(i -> wanted[i].equals(found[i]) || (types.charAt(i) == 'R' && close(wanted[i], found[i])));
    }

    private static boolean close(String expected, String actual) {
        try {
            double wanted = Double.parseDouble(expected);
            return Double.isFinite(wanted)
                    && Math.abs(wanted - Double.parseDouble(actual)) <= RELATIVE_TOLERANCE * Math.abs(wanted);
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private static List<String> lines(ResultSet result, int columns) throws SQLException {
        List<String> lines = new ArrayList<>();
        while (result.next()) {
            List<String> cells = new ArrayList<>();
            for (int column = 1; column <= columns; column++) {
                String text = Objects.requireNonNullElse(result.getString(column), "NULL");
                cells.add(text.isEmpty() ? "(empty)" : text);
            }
            lines.add(String.join("\t", cells));
        }
        return lines;
    }
}
