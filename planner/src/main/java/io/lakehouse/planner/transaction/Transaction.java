package io.lakehouse.planner.transaction;

import static java.util.stream.Collectors.joining;

import io.lakehouse.planner.option.MultiTableCommit;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.JointCommit;
import io.lakehouse.storage.write.WriteSession;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a transaction, or one auto-commit statement, has touched. Each keeps the snapshot that it had when
 * first touched. Used by one thread at a time.
 */
public final class Transaction implements AutoCloseable {
    private final Catalog catalog;
    private final KnownBranches branches;
    private final Map<TableName, OpenTable> tables = new LinkedHashMap<>();
    private @Nullable Isolation isolation;

    public Transaction(Catalog catalog, KnownBranches branches) {
        this.branches = branches;
        this.catalog = catalog;
    }

    /** Overrides the {@code isolation} option for this transaction. */
    public void setIsolation(Isolation level) {
        requireNothingRead();
        isolation = level;
    }

    /** Fails if it is too late to set the isolation level. */
    public void requireNothingRead() {
        if (!tables.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.TRANSACTION_STATE, "The isolation level must be set before a transaction reads a table");
        }
    }

    public boolean hasChanges() {
        return !changed().isEmpty();
    }

    /** The table stored under this name, loaded now unless it has been before. */
    public OpenTable open(TableName name, Settings settings) {
        return open(name, Optional.empty(), settings);
    }

    /** As {@link #open(TableName, Settings)}, given the newest version if the statement has loaded that already. */
    public OpenTable open(TableName name, Optional<Table> loaded, Settings settings) {
        OpenTable known = tables.get(name);
        if (known != null) {
            return known;
        }
        Table table = loaded.or(() -> catalog.loadTable(name))
                .orElseThrow(() -> new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "There is no table " + name));
        for (OpenTable other : tables.values()) {
            // A catalog that ignores case may answer to two spellings without telling which it stores.
            if (other.name().toString().equalsIgnoreCase(name.toString())
                    && other.table().place().location().equals(table.place().location())) {
                return other;
            }
        }
        Isolation level = isolation == null ? settings.get(Options.ISOLATION) : isolation;
        ReadPoint point = ReadPoint.of(settings);
        branches.check(point, table);
        OpenTable opened = new OpenTable(name, table, point, level);
        tables.put(name, opened);
        return opened;
    }

    /** The table of this name, if the transaction has used it. */
    public Optional<OpenTable> used(TableName name) {
        return Optional.ofNullable(tables.get(name));
    }

    /** The session in which to change a table, unless the commit could then not be what the settings promise. */
    public WriteSession write(OpenTable target, Settings settings) {
        if (settings.get(Options.MULTI_TABLE_COMMIT) == MultiTableCommit.ATOMIC && !catalog.commitsTogether()) {
            for (OpenTable other : changed()) {
                if (!other.name().equals(target.name())) {
                    throw new LakehouseException(
                            ErrorCode.TRANSACTION_STATE,
                            "This transaction has changed " + other.name() + ", and the catalog cannot commit it and "
                                    + target.name() + " in one step. COMMIT first, or SET multi_table_commit ="
                                    + " 'sequential' to accept one commit for each table");
                }
            }
        }
        return target.session();
    }

    /** Refuses something that takes effect at once, and so could not be rolled back with the pending writes. */
    public void requireNothingPending(String action) {
        List<OpenTable> changed = changed();
        if (!changed.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.TRANSACTION_STATE,
                    action + " while changes to " + names(changed) + " are pending. COMMIT or ROLLBACK first");
        }
    }

    /** Makes the next use of a table load it again. It must have no pending changes. */
    public void forget(TableName name) {
        OpenTable table = tables.remove(name);
        if (table != null) {
            table.close();
        }
    }

    /**
     * Publishes the changed tables: in one step if the catalog can, and otherwise in turn. The caller closes the
     * transaction, whatever the outcome.
     */
    public void commit() {
        List<OpenTable> changed = changed();
        if (changed.size() > 1 && catalog.commitsTogether()) {
            JointCommit.run(changed.stream().map(OpenTable::session).toList(), names(changed), Environment.system());
            return;
        }
        for (int done = 0; done < changed.size(); done++) {
            try {
                changed.get(done).session().commit();
            } catch (LakehouseException e) {
                throw done == 0 ? e : partlyCommitted(changed.subList(0, done), changed.get(done), e);
            }
        }
    }

    /** Never a conflict, which would tell the client that it is safe to run the whole transaction again. */
    private static LakehouseException partlyCommitted(
            List<OpenTable> done, OpenTable failed, LakehouseException cause) {
        return new LakehouseException(
                ErrorCode.COMMIT_UNKNOWN,
                "The transaction is only partly committed: " + names(done) + " succeeded, then " + failed.name()
                        + " failed. " + cause.getMessage(),
                cause);
    }

    /** Discards what was not committed, and lets go of every snapshot. */
    @Override
    public void close() {
        List.copyOf(tables.keySet()).forEach(this::forget);
    }

    private List<OpenTable> changed() {
        return tables.values().stream().filter(OpenTable::hasChanges).toList();
    }

    private static String names(List<OpenTable> tables) {
        return tables.stream().map(table -> table.name().toString()).collect(joining(", "));
    }
}
