package io.lakehouse.sqllogic.simulation;

import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.Session;
import io.lakehouse.planner.catalog.Warehouse;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.session.Sessions;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.DirectoryCatalog;
import io.lakehouse.storage.delta.DeltaFormat;
import io.lakehouse.storage.hudi.HudiFormat;
import io.lakehouse.storage.iceberg.IcebergFormat;
import io.lakehouse.storage.iceberg.IcebergViews;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The real SQL engine, on one thread, with one session on the simulated machine's warehouse. */
final class SimulatedProcess implements AutoCloseable {
    private static final Settings SETTINGS = Settings.of(Map.of("threads", "1", "timezone", "UTC"), Map.of());

    /** The warnings of clean-up steps that a fault has struck would drown the results. */
    private static final Logger ENGINE_LOG = Logger.getLogger("io.lakehouse.storage");

    static {
        ENGINE_LOG.setLevel(Level.SEVERE);
    }

    private final Host host;
    private final Session session;

    SimulatedProcess(Machine machine, Fate fate) {
        host = new Host(machine, fate);
        ObjectStore store = new SimulatedStore(host);
        Catalog catalog = new DirectoryCatalog(
                store,
                Machine.WAREHOUSE,
                List.of(new IcebergFormat(host), new DeltaFormat(host), new HudiFormat(host)),
                new IcebergViews(host),
                host,
                () -> {});
        Settings settings =
                machine.has(Defect.READS_NOT_VALIDATED) ? SETTINGS.with(Options.ISOLATION, "snapshot") : SETTINGS;
        session = Sessions.open(new Warehouse(catalog, store), settings, host);
    }

    Host host() {
        return host;
    }

    /** The rows, in the order of their text, or else one row with the update count. */
    List<List<Object>> run(String sql) {
        Result result = session.prepare(sql).execute(List.of(), Controls.unlimited());
        if (result instanceof Result.Count count) {
            return List.of(List.of(count.rows()));
        }
        List<List<Object>> rows = new ArrayList<>();
        try (BatchReader reader = ((Result.Rows) result).reader()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(batch.row(row));
                }
            }
        }
        rows.sort(Comparator.comparing(Object::toString));
        return rows;
    }

    /** Runs statements in turn. One that fails rolls back the transaction that it is in. */
    void runScript(String script) {
        try {
            session.split(script).forEach(this::run);
        } finally {
            rollback();
        }
    }

    void rollback() {
        session.rollback();
    }

    @Override
    public void close() {
        session.close();
    }
}
