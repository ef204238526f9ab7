package io.lakehouse.jdbc;

import io.lakehouse.jdbc.internal.BasicConnection;
import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.logging.Logging;
import io.lakehouse.jdbc.internal.metadata.WarehouseMetaData;
import io.lakehouse.jdbc.internal.result.SqlArray;
import io.lakehouse.jdbc.internal.result.SqlStruct;
import io.lakehouse.jdbc.internal.statement.BoundStatement;
import io.lakehouse.jdbc.internal.statement.Parameters;
import io.lakehouse.jdbc.internal.statement.PlainStatement;
import io.lakehouse.jdbc.internal.statement.StatementContext;
import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.jdbc.internal.type.TypeCodes;
import io.lakehouse.planner.api.Advance;
import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.Session;
import io.lakehouse.planner.option.ConnectionUrl;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.session.Sessions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.write.Isolation;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * A connection to a warehouse. Besides JDBC it moves rows in bulk and reports progress; reach those methods with
 * {@code connection.unwrap(LakehouseConnection.class)}, which also works through a pool.
 */
public final class LakehouseConnection extends BasicConnection {
    private static final Logger LOG = Logging.logger(LakehouseConnection.class);

    private final Session session;
    private final String url;
    private final StatementContext statements;
    private final Set<Controls> arrowRuns = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    private LakehouseConnection(Session session, String url) {
        this.session = session;
        this.url = url;
        this.statements = new StatementContext(this, session);
    }

    static LakehouseConnection open(String url, @Nullable Properties properties) throws SQLException {
        return SqlErrors.connect(() -> {
            ConnectionUrl parsed = ConnectionUrl.parse(url);
            Session session = Sessions.open(parsed.location(), parsed.settings(properties));
            LOG.debug("Connected to {}", parsed);
            return new LakehouseConnection(session, parsed.toString());
        });
    }

    /**
     * Runs a query and streams its rows as Arrow batches. The caller closes the reader. A failure while reading is
     * an {@code IOException} whose cause is the {@code SQLException}.
     */
    public ArrowReader queryArrow(String sql, BufferAllocator allocator) throws SQLException {
        checkOpen();
        SqlErrors.required(allocator, "The allocator");
        Command command = statements.prepare(sql);
        PlainStatement.requireRows(command);
        Controls controls = Controls.unlimited();
        arrowRuns.add(controls);
        try {
            Result.Rows rows = (Result.Rows) SqlErrors.call(() -> command.execute(List.of(), controls));
            return ArrowRows.export(rows, allocator, () -> arrowRuns.remove(controls));
        } catch (SQLException e) {
            arrowRuns.remove(controls);
            throw e;
        }
    }

    /**
     * Inserts every row of the reader as one INSERT statement would, matching columns by name, and returns how many.
     * The reader is left open.
     *
     * @param table a name as it is written in SQL, perhaps qualified or quoted
     */
    public long insertArrow(String table, ArrowReader reader) throws SQLException {
        Session open = session();
        SqlErrors.required(table, "The table");
        SqlErrors.required(reader, "The reader");
        Controls controls = Controls.unlimited();
        arrowRuns.add(controls);
        try {
            return SqlErrors.call(() -> ArrowRows.insert(open, table, reader, controls));
        } finally {
            arrowRuns.remove(controls);
        }
    }

    /**
     * Starts to insert rows one value at a time. The caller finishes and closes the appender.
     *
     * @param table a name as it is written in SQL, perhaps qualified or quoted
     * @param columns the names, without quotes, of the columns that each row gives; none means all, in their order
     */
    public Appender createAppender(String table, String... columns) throws SQLException {
        Session open = session();
        SqlErrors.required(table, "The table");
        return SqlErrors.call(() -> new Appender(
                this, open.load(table, List.of(columns)), open.settings().zone()));
    }

    /**
     * How far the statement that this connection started last has come. Any thread may ask, and never waits. A query
     * does its work while its rows are read, so it advances during {@code ResultSet.next} too.
     */
    public Progress progress() {
        Advance advance = session.advance();
        return new Progress(advance.rows(), advance.fraction());
    }

    @Override
    public Statement createStatement() throws SQLException {
        return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        checkResultKind(type, concurrency, holdability);
        return statements.track(new PlainStatement(statements, holdability));
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkResultKind(type, concurrency, holdability);
        return statements.track(new BoundStatement(statements, sql, holdability));
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        return new WarehouseMetaData(this, session(), url);
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        return session().autoCommit();
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        if (autoCommit && !getAutoCommit()) {
            statements.closeUnheldResults();
        }
        run(() -> session.setAutoCommit(autoCommit));
    }

    @Override
    public void commit() throws SQLException {
        statements.closeUnheldResults();
        run(session::commit);
    }

    @Override
    public void rollback() throws SQLException {
        statements.closeUnheldResults();
        run(session::rollback);
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        boolean serializable = session().settings().get(Options.ISOLATION) == Isolation.SERIALIZABLE;
        return serializable ? TRANSACTION_SERIALIZABLE : TRANSACTION_REPEATABLE_READ;
    }

    /** Every level below serializable gets snapshot isolation, which is reported as repeatable read. */
    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        Isolation isolation = switch (level) {
            case TRANSACTION_SERIALIZABLE -> Isolation.SERIALIZABLE;
            case TRANSACTION_REPEATABLE_READ, TRANSACTION_READ_COMMITTED, TRANSACTION_READ_UNCOMMITTED ->
                Isolation.SNAPSHOT;
            default -> throw SqlErrors.invalidArgument(level + " is not a level of transaction isolation");
        };
        run(() -> session.set(Options.ISOLATION.name(), isolation.name().toLowerCase(Locale.ROOT)));
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        return session().readOnly();
    }

    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        run(() -> session.setReadOnly(readOnly));
    }

    @Override
    public String getCatalog() throws SQLException {
        return session().directory().catalogName();
    }

    /** Turns to an attached catalog and its default schema. Null and the empty name change nothing. */
    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        checkOpen();
        if (catalog != null && !catalog.isEmpty()) {
            run(() -> session.useCatalog(catalog));
        }
    }

    @Override
    public String getSchema() throws SQLException {
        return session().settings().get(Options.SCHEMA);
    }

    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        run(() -> session.set(Options.SCHEMA.name(), schema == null ? Options.SCHEMA.defaultText() : schema));
    }

    /** Elements are converted to a named type that has no parts. Otherwise their classes decide. */
    @Override
    public Array createArrayOf(String typeName, @Nullable Object[] elements) throws SQLException {
        Presentation presentation = Presentation.of(session().settings());
        List<?> given = Arrays.asList(SqlErrors.required(elements, "The elements"));
        Optional<DataType> named = TypeCodes.toType(SqlErrors.required(typeName, "The type name"));
        ZoneId zone = presentation.zone();
        Parameter array = SqlErrors.call(() -> named.map(type -> Parameters.arrayOf(type, given, zone))
                .orElseGet(() -> Parameters.array(given, zone)));
        return new SqlArray(array.type(), (List<?>) Objects.requireNonNull(array.value()), presentation);
    }

    /** The types of the fields come from their classes, and they are assigned by position. */
    @Override
    public Struct createStruct(String typeName, @Nullable Object[] attributes) throws SQLException {
        Presentation presentation = Presentation.of(session().settings());
        List<?> given = Arrays.asList(SqlErrors.required(attributes, "The attributes"));
        Parameter struct = SqlErrors.call(() -> Parameters.struct(given, presentation.zone()));
        return new SqlStruct(struct.type(), (List<?>) Objects.requireNonNull(struct.value()), presentation);
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    /** Cancels what is running and rolls back what is pending. */
    @Override
    public void close() throws SQLException {
        closed = true;
        try {
            arrowRuns.forEach(Controls::cancel);
            statements.closeStatements();
        } finally {
            SqlErrors.run(session::close);
        }
    }

    private Session session() throws SQLException {
        checkOpen();
        return session;
    }

    private void run(Runnable action) throws SQLException {
        checkOpen();
        SqlErrors.run(action);
    }
}
