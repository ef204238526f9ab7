package io.lakehouse.storage.delta.write;

import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.log.CommitBuilder;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.sort.RowOrder;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.FileChanges;
import io.lakehouse.storage.write.PartitionedWriter;
import io.lakehouse.storage.write.RowChange;
import io.lakehouse.storage.write.WriteKind;
import java.util.ArrayList;
import java.util.List;

/** Writes the change data files of a commit. Once a commit has one, readers look at nothing else in it. */
final class ChangeFiles {
    private static final Field CHANGE_TYPE = Field.of("_change_type", DataType.VARCHAR);

    private ChangeFiles() {}

    /** Writes none if the commit's added and removed files tell the same. */
    static void write(DeltaSnapshot snapshot, FileChanges changes, CommitBuilder commit) {
        if (!changes.kinds().contains(WriteKind.OPTIMIZE)
                && changes.rowChanges().stream().allMatch(RowChange::isWholeFile)) {
            return;
        }
        DeltaLayout layout = new DeltaLayout(
                snapshot, Locations.child(snapshot.table().place().location(), "_change_data"));
        RowOrder unordered = new RowOrder(List.of(), layout::sortValues);
        try (PartitionedWriter writer = new PartitionedWriter(
                layout, List.of(CHANGE_TYPE), unordered, WorkContext.serial(), (file, partition) -> {
                    commit.own(file.location());
                    commit.add(new Action(
                            Action.CHANGE_FILE, layout.describe(file, partition).put("dataChange", false)));
                })) {
            for (RowChange change : changes.rowChanges()) {
                change.forEachBatch(snapshot, rows -> writer.write(labelled(rows, change.kind())));
            }
            writer.finish();
        }
    }

    private static Batch labelled(Batch rows, RowChange.Kind kind) {
        String label = switch (kind) {
            case INSERTED -> "insert";
            case DELETED -> "delete";
            case BEFORE_UPDATE -> "update_preimage";
            case AFTER_UPDATE -> "update_postimage";
        };
        List<Vector> columns = new ArrayList<>(rows.columns());
        columns.add(ConstantVector.of(CHANGE_TYPE.type(), label, rows.size()));
        return new Batch(columns, rows.size());
    }
}
