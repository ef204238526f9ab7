package io.lakehouse.planner.transaction;

import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Table;
import java.util.HashSet;
import java.util.Set;

/**
 * Catches a misspelt {@code branch} option. A table that lacks the branch is read at its main branch, so a name that no
 * table knows would silently show the main branch of everything. A session searches until it has found a name once.
 */
public final class KnownBranches {
    private final Catalog catalog;
    private final Set<String> found = new HashSet<>();

    public KnownBranches(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Fails if the point names a branch that neither this table nor any other has. */
    void check(ReadPoint point, Table table) {
        if (point.branch().isEmpty() || found.contains(point.branchName())) {
            return;
        }
        if (point.version(table).isEmpty() && !anyTableHas(point)) {
            throw new LakehouseException(
                    ErrorCode.VERSION_NOT_FOUND,
                    "No table has a branch or tag '" + point.branchName()
                            + "'. Create it with ALTER TABLE .. CREATE BRANCH, or change the option branch");
        }
        found.add(point.branchName());
    }

    private boolean anyTableHas(ReadPoint point) {
        return catalog.schemas().stream()
                .flatMap(schema -> catalog.list(schema).stream())
                .anyMatch(entry -> !entry.isView() && has(entry.name(), point));
    }

    private boolean has(TableName name, ReadPoint point) {
        try {
            return catalog.loadTable(name).flatMap(point::version).isPresent();
        } catch (LakehouseException unreadable) {
            return false;
        }
    }
}
