package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.jdbc.internal.result.ColumnsMetaData;
import io.lakehouse.jdbc.internal.type.Presentation;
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
    private final Set<Statement> open = ConcurrentHashMap.newKeySet();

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

    public <S extends Statement> S track(S statement) {
        open.add(statement);
        return statement;
    }

    void forget(Statement statement) {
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
