package io.lakehouse.planner.transaction;

import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table as one transaction sees it: its metadata when first touched, and the session that holds its changes. */
public final class OpenTable {
    private final TableName name;
    private final Table table;
    private final ReadPoint point;
    private final Isolation isolation;
    private final @Nullable WriteSession session;

    OpenTable(TableName name, Table table, ReadPoint point, Isolation isolation) {
        this.name = name;
        this.table = table;
        this.point = point;
        this.isolation = isolation;
        this.session = point.time().isPresent() ? null : openSession(table, point.branchName(), isolation);
    }

    private static @Nullable WriteSession openSession(Table table, String branch, Isolation isolation) {
        try {
            return table.openSession(branch, isolation);
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.VERSION_NOT_FOUND) {
                return null;
            }
            throw e;
        }
    }

    public TableName name() {
        return name;
    }

    public Table table() {
        return table;
    }

    /** The rows that the transaction sees, its own changes included. */
    public Snapshot snapshot() {
        return session == null ? point.snapshot(table) : session.snapshot();
    }

    /** The version that metadata tables describe when the query names none. */
    public Optional<Version> version() {
        return point.version(table);
    }

    /** Fails if the table is being read somewhere that cannot be written: in the past, or off the chosen branch. */
    public WriteSession session() {
        if (session != null) {
            return session;
        }
        if (point.time().isPresent()) {
            throw new LakehouseException(ErrorCode.READ_ONLY, name + " cannot be changed while as_of is set");
        }
        throw new LakehouseException(
                ErrorCode.VERSION_NOT_FOUND,
                name + " has no branch '" + point.branchName()
                        + "' to write to. Create it with ALTER TABLE .. CREATE BRANCH, or RESET branch");
    }

    /**
     * Stages a replacement that, if the transaction is serializable, conflicts with any commit that it has not seen.
     */
    public WriteSession stageReplace(TableDefinition definition) {
        return table.stageReplace(definition, isolation);
    }

    boolean hasChanges() {
        return session != null && session.hasChanges();
    }

    void close() {
        if (session != null) {
            session.close();
        }
    }
}
