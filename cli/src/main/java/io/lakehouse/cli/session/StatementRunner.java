package io.lakehouse.cli.session;

import io.lakehouse.cli.output.ErrorPrinter;
import io.lakehouse.cli.output.Format;
import io.lakehouse.cli.output.PlanPrinter;
import io.lakehouse.cli.output.ProgressBar;
import io.lakehouse.jdbc.LakehouseConnection;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time and prints what it gives. Any thread may cancel it. */
final class StatementRunner {
    private static final Pattern CHANGES_ROWS = Pattern.compile("(?i)(INSERT|UPDATE|DELETE|MERGE)\\b");
    private static final Pattern COPY = Pattern.compile("(?i)COPY\\b");
    private static final Pattern EXPLAIN = Pattern.compile("(?i)EXPLAIN\\b");
    private static final Pattern BEGINS = Pattern.compile("(?i)(BEGIN|START)\\b");
    private static final Pattern ENDS = Pattern.compile("(?i)(COMMIT|ROLLBACK|END|ABORT)\\b");

    private final LakehouseConnection connection;
    private final Display display;
    private volatile @Nullable Statement running;
    private boolean inTransaction;

    StatementRunner(LakehouseConnection connection, Display display) {
        this.connection = connection;
        this.display = display;
    }

    /** Returns whether it succeeded. */
    boolean run(String sql, String errorHeading) {
        long start = System.nanoTime();
        inTransaction &= !ENDS.matcher(sql).lookingAt();
        try (Statement statement = connection.createStatement()) {
            running = statement;
            execute(statement, sql).ifPresent(display::note);
            inTransaction |= BEGINS.matcher(sql).lookingAt();
            printWarnings(statement);
            if (display.timer) {
                display.note(String.format(Locale.ROOT, "Time: %.3f s", (double) (System.nanoTime() - start) / 1e9));
            }
            return true;
        } catch (SQLException e) {
            display.out.flush();
            ErrorPrinter.print(errorHeading, String.valueOf(e.getMessage()), sql, display.err);
            return false;
        } finally {
            running = null;
            display.out.flush();
        }
    }

    /** Whether a BEGIN has run that no COMMIT or ROLLBACK has followed. */
    boolean inTransaction() {
        return inTransaction;
    }

    private void printWarnings(Statement statement) throws SQLException {
        for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            display.out.flush();
            ErrorPrinter.print("Warning", String.valueOf(warning.getMessage()), "", display.err);
        }
    }

    void cancel() {
        Statement statement = running;
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException closedMeanwhile) {
            // It has ended by itself.
        }
    }

    /** Prints any rows, and returns what there is to say instead if there are none. */
    private Optional<String> execute(Statement statement, String sql) throws SQLException {
        if (!display.extras.contains(Display.Extra.PROGRESS)) {
            return execute(statement, sql, display.out);
        }
        try (ProgressBar bar = ProgressBar.start(connection::progress, display.err)) {
            return execute(statement, sql, bar.giveWayTo(display.out));
        }
    }

    private Optional<String> execute(Statement statement, String sql, PrintWriter out) throws SQLException {
        if (statement.execute(sql)) {
            print(statement.getResultSet(), sql, out);
            return Optional.empty();
        }
        long rows = statement.getLargeUpdateCount();
        if (COPY.matcher(sql).lookingAt()) {
            return Optional.of(Format.rowCount(rows) + " copied");
        }
        return Optional.of(
                rows > 0 || CHANGES_ROWS.matcher(sql).lookingAt() ? Format.rowCount(rows) + " changed" : "OK");
    }

    private void print(ResultSet result, String sql, PrintWriter out) throws SQLException {
        if (display.format.isData() || !EXPLAIN.matcher(sql).lookingAt()) {
            display.format.print(result, out);
        } else if (display.extras.contains(Display.Extra.COLOR)) {
            PlanPrinter.printDrawn(result, out);
        } else {
            PlanPrinter.printPlain(result, out);
        }
    }
}
