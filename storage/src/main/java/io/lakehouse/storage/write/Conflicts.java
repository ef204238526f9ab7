package io.lakehouse.storage.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides whether changes made against one snapshot may be committed on a newer one.
 *
 * <p>It compares the two snapshots rather than the commits between them. That needs nothing from the format but its
 * list of files, does not depend on how other engines label their commits, and holds across rollbacks.
 */
final class Conflicts {
    private final Snapshot base;
    private final Snapshot head;

    Conflicts(Snapshot base, Snapshot head) {
        this.base = base;
        this.head = head;
    }

    /** New rows must fit the table as it now is. They do if it has only gained columns that old files may lack. */
    void checkDefinition() {
        List<Field> gained = new ArrayList<>(head.schema().fields());
        gained.removeAll(base.schema().fields());
        boolean fits = head.schema().fields().containsAll(base.schema().fields())
                && gained.stream().allMatch(column -> column.nullable() || column.initialDefault() != null);
        if (!fits || !base.constraints().equals(head.constraints())) {
            throw conflict("changed its columns or constraints");
        }
    }

    /** Every file that loses rows must still be there, with exactly the rows that it had. */
    void checkChangedFiles(PendingChanges pending) {
        List<FileTask> changed = new ArrayList<>(pending.removed().values());
        pending.masked().values().forEach(mask -> changed.add(mask.file()));
        changed.removeIf(file -> pending.added().containsKey(file.location()));
        if (changed.isEmpty()) {
            return;
        }
        Map<String, Set<String>> current = deletesByFile(head);
        for (FileTask file : changed) {
            checkUnchanged(file.location(), file.deletes().identity(), current);
        }
    }

    /** Scanning with the filter now must give the rows that it gave. */
    void checkReads(Filter filter) {
        try {
            new ReadValidation(base, head, filter).firstDifference().ifPresent(difference -> {
                throw conflict(difference);
            });
        } catch (LakehouseException e) {
            throw e.code() == ErrorCode.FILE_NOT_FOUND ? conflict("expired the version that this one read") : e;
        }
    }

    private void checkUnchanged(String location, Set<String> deletes, Map<String, Set<String>> current) {
        if (!current.containsKey(location)) {
            throw conflict("removed or rewrote " + location);
        }
        if (!deletes.equals(current.get(location))) {
            throw conflict("changed rows in " + location);
        }
    }

    private static Map<String, Set<String>> deletesByFile(Snapshot snapshot) {
        Map<String, Set<String>> files = new LinkedHashMap<>();
        for (ScanTask task : Scan.planFiles(snapshot, Filter.TRUE, new ScanMetrics())) {
            files.put(task.location(), ((FileTask) task).deletes().identity());
        }
        return files;
    }

    private LakehouseException conflict(String what) {
        return new LakehouseException(
                ErrorCode.COMMIT_CONFLICT, "Could not commit to " + base.name() + ": a concurrent transaction " + what);
    }
}
