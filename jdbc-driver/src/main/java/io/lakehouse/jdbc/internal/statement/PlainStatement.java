package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.jdbc.internal.Constants;
import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.result.BatchResultSet;
import io.lakehouse.jdbc.internal.result.ColumnsMetaData;
import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.api.Result;
import io.lakehouse.storage.type.Schema;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL text. {@code execute} also takes several statements, and gives their results in turn.
 *
 * <p>One thread uses a statement; any thread may cancel or close it, and neither waits for a lock.
 */
public class PlainStatement extends ConfigurableStatement {
    final StatementContext context;

    private final Deque<Outcome> outcomes = new ConcurrentLinkedDeque<>();
    private final List<String> batch = new ArrayList<>();
    /** The controls of the last execution and of each of its statements, which hold the warnings. */
    private final Deque<Controls> runs = new ConcurrentLinkedDeque<>();

    private volatile Controls controls = Controls.unlimited();
    private volatile boolean closed;
    private boolean closeOnCompletion;

    /** A result set, or else a count. */
    private record Outcome(@Nullable ResultSet rows, long count) {}

    public PlainStatement(StatementContext context, int holdability) {
        super(holdability);
        this.context = context;
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        Controls run = begin();
        List<String> parts = SqlErrors.required(sql, "The SQL").indexOf(';') < 0
                ? List.of()
                : SqlErrors.call(() -> context.session().split(sql));
        List<Command> commands = new ArrayList<>();
        for (String part : parts.size() > 1 ? parts : List.of(sql)) {
            commands.add(prepare(part));
        }
        for (Command command : commands) {
            run(command, List.of(), run);
        }
        return commands.get(0).returnsRows();
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        Controls run = begin();
        return query(prepare(sql), List.of(), run);
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        Controls run = begin();
        return update(prepare(sql), List.of(), run);
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        checkOpen();
        batch.add(SqlErrors.required(sql, "The SQL"));
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        Controls run = begin();
        List<String> statements = List.copyOf(batch);
        batch.clear();
        List<Command> commands = new ArrayList<>();
        SQLException failure = null;
        try {
            for (String sql : statements) {
                Command command = prepare(sql);
                requireNoRows(command);
                commands.add(command);
            }
        } catch (SQLException e) {
            // The statements before it still run.
            failure = e;
        }
        LongStream.Builder counts = LongStream.builder();
        try {
            SqlErrors.run(() -> context.session().executeBatch(commands, run, counts));
        } catch (SQLException e) {
            failure = e;
        }
        if (failure != null) {
            throw batchFailure(failure, counts.build().toArray());
        }
        return counts.build().toArray();
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        Outcome current = outcomes.peek();
        return current == null ? null : current.rows();
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        Outcome current = outcomes.peek();
        return current == null ? -1 : current.count();
    }

    @Override
    public boolean getMoreResults(int previous) throws SQLException {
        checkOpen();
        Constants.checkFateOfResult(previous);
        if (previous == KEEP_CURRENT_RESULT) {
            throw SqlErrors.unsupported("several open results of one statement");
        }
        discardCurrent();
        return getResultSet() != null;
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        checkOpen();
        return BatchResultSet.ofRows(
                Schema.of(), List.of(), Presentation.of(context.session().settings()));
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        List<SQLWarning> warnings = runs.stream()
                .flatMap(run -> run.ignoredRows().warning().stream())
                .map(message -> new SQLWarning(message, "01000"))
                .toList();
        warnings.stream().skip(1).forEach(later -> warnings.get(0).setNextWarning(later));
        return warnings.isEmpty() ? null : warnings.get(0);
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        runs.forEach(run -> run.ignoredRows().clear());
    }

    @Override
    public Connection getConnection() throws SQLException {
        checkOpen();
        return context.connection();
    }

    @Override
    public void cancel() throws SQLException {
        checkOpen();
        controls.cancel();
    }

    @Override
    public void closeOnCompletion() throws SQLException {
        checkOpen();
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() throws SQLException {
        checkOpen();
        return closeOnCompletion;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        controls.cancel();
        context.forget(this);
        discardAll();
    }

    @Override
    final boolean isConnectionClosed() throws SQLException {
        return context.connection().isClosed();
    }

    final void closeUnheldResults() throws SQLException {
        if (holdsResults()) {
            return;
        }
        for (Outcome outcome : outcomes) {
            if (outcome.rows() != null) {
                outcome.rows().close();
            }
        }
    }

    /** Parses SQL that was passed to one of the {@code execute} methods. */
    Command prepare(String sql) throws SQLException {
        checkOpen();
        return context.prepare(sql);
    }

    final ResultSet query(Command command, List<Parameter> parameters, Controls run) throws SQLException {
        requireRows(command);
        run(command, parameters, run);
        return Objects.requireNonNull(getResultSet());
    }

    final long update(Command command, List<Parameter> parameters, Controls run) throws SQLException {
        requireNoRows(command);
        return run(command, parameters, run);
    }

    /** Ends the previous run and starts the next. */
    final Controls begin() throws SQLException {
        discardAll();
        Controls run = newControls();
        controls = run;
        runs.clear();
        runs.add(run);
        checkOpen();
        return run;
    }

    /** Gives the count, or -1 for rows. A write that is done must be reported so, even if a close came meanwhile. */
    final long run(Command command, List<Parameter> parameters, Controls run) throws SQLException {
        // Each result has controls of its own, so that closing it does not cancel the next one.
        Controls own = newControls();
        run.whenCancelled(own::cancel);
        runs.add(own);
        Result result = SqlErrors.call(() -> command.execute(parameters, own));
        if (result instanceof Result.Rows rows) {
            ColumnsMetaData columns = context.describe(rows.columns());
            outcomes.add(new Outcome(
                    BatchResultSet.open(this, resultSettings(), columns, rows.reader(), own, this::resultClosed), -1));
        } else {
            outcomes.add(new Outcome(null, ((Result.Count) result).rows()));
        }
        if (closed) {
            discardAll();
        }
        return result instanceof Result.Count count ? count.rows() : -1;
    }

    public static void requireRows(Command command) throws SQLException {
        if (!command.returnsRows()) {
            throw new SQLException(
                    "The statement returns no rows, so it was not run: use executeUpdate or execute", "07005");
        }
    }

    static void requireNoRows(Command command) throws SQLException {
        if (command.returnsRows()) {
            throw new SQLException(
                    "The statement returns rows, so it was not run: use executeQuery or execute", "07003");
        }
    }

    static BatchUpdateException batchFailure(SQLException cause, long[] countsSoFar) {
        BatchUpdateException failure = new BatchUpdateException(
                cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), countsSoFar, cause);
        failure.setNextException(cause);
        return failure;
    }

    /** Results that the statement discards itself are off the queue by now, and do not complete it. */
    private void resultClosed() {
        Outcome last = outcomes.peek();
        if (closeOnCompletion
                && outcomes.size() == 1
                && last != null
                && last.rows() instanceof BatchResultSet rows
                && rows.isClosed()) {
            closed = true;
            context.forget(this);
        }
    }

    private void discardAll() throws SQLException {
        while (!outcomes.isEmpty()) {
            discardCurrent();
        }
    }

    private void discardCurrent() throws SQLException {
        Outcome current = outcomes.poll();
        if (current != null && current.rows() != null) {
            current.rows().close();
        }
    }
}
