package io.lakehouse.planner.session;

import io.lakehouse.execution.engine.QueryExecutor;
import io.lakehouse.planner.api.Session;
import io.lakehouse.planner.catalog.Warehouse;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.query.WarmUp;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.storage.commit.Environment;

/** The way into the SQL engine. */
public final class Sessions {
    private Sessions() {}

    /**
     * Opens a session. Nothing is written until a statement writes.
     *
     * @param location the part of a URL between {@code jdbc:lakehouse:} and the {@code ?}, as the user wrote it
     */
    public static Session open(String location, Settings settings) {
        return open(Warehouse.open(location, settings), settings);
    }

    /** The session closes the warehouse. */
    static Session open(Warehouse warehouse, Settings settings) {
        return open(warehouse, settings, Environment.system());
    }

    /** A session that takes its time and chance from the environment. It closes the warehouse. */
    public static Session open(Warehouse warehouse, Settings settings, Environment environment) {
        WarmUp.start();
        StatementContext.Services services = new StatementContext.Services(warehouse, new QueryExecutor(), environment);
        try {
            return new EmbeddedSession(services, settings);
        } catch (RuntimeException e) {
            services.close();
            throw e;
        }
    }
}
