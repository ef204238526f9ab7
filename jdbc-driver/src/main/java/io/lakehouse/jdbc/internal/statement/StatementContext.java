package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.result.ColumnsMetaData;
import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.planner.api.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a statement needs of its connection. */
public final class StatementContext {
    private final Connection connection;
    private final Session session;
    private final Set<PlainStatement> open = ConcurrentHashMap.newKeySet();

    public StatementContext(Connection connection, Session session) {
        this.connection = connection;
        this.session = session;
    }

    /** Closes, and so cancels, every statement of the connection. */
    public void closeStatements() throws SQLException {
        for (Statement statement : List.copyOf(open)) {
            statement.close();
        }
    }

    /** Ends a transaction's results, where their statements were made with {@code CLOSE_CURSORS_AT_COMMIT}. */
    public void closeUnheldResults() throws SQLException {
        for (PlainStatement statement : open) {
            statement.closeUnheldResults();
        }
    }

    public Command prepare(String sql) throws SQLException {
        SqlErrors.required(sql, "The SQL");
        return SqlErrors.call(() -> session.prepare(sql));
    }

    public <S extends PlainStatement> S track(S statement) {
        open.add(statement);
        return statement;
    }

    void forget(PlainStatement statement) {
        open.remove(statement);
    }

    Connection connection() {
        return connection;
    }

    Session session() {
        return session;
    }

    ColumnsMetaData describe(List<ResultColumn> columns) {
        return new ColumnsMetaData(columns, Presentation.of(session.settings()));
    }
}
