package io.lakehouse.storage.changes;

import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.function.Function;

/**
 * Some tasks of one version of a table.
 *
 * @param columnIdentity for a column or a member of a struct, what stays equal from version to version among its
 *     siblings, even if it is renamed
 */
public record TablePart(Snapshot snapshot, List<? extends ScanTask> tasks, Function<Field, Object> columnIdentity) {
    public TablePart {
        tasks = List.copyOf(tasks);
    }

    TablePart with(List<? extends ScanTask> others) {
        return new TablePart(snapshot, others, columnIdentity);
    }
}
