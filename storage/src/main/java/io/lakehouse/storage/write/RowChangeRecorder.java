package io.lakehouse.storage.write;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Notes what one statement does to rows, for a target that {@linkplain FileTarget#reportsRowChanges reports it}.
 * Updated rows get files of their own, so that every new file holds one kind of change.
 */
final class RowChangeRecorder implements AutoCloseable {
    private final FileTarget target;
    private final DeletedRows updatedRows;
    private final NewFiles updatedFiles;
    private final PartitionedWriter updateWriter;
    private final List<RowChange> changes = new ArrayList<>();

    RowChangeRecorder(SessionSnapshot snapshot, WorkContext context) {
        target = snapshot.target();
        updatedRows = new DeletedRows(snapshot.name());
        updatedFiles = new NewFiles(snapshot, target.layout());
        updateWriter = updatedFiles.newWriter(updatedFiles.carried(), updatedFiles.tableOrder(), context);
    }

    /** Thread-safe. The rows end with their carried columns. */
    void update(Batch handles, Batch rows) {
        updatedRows.add(handles);
        updateWriter.write(rows);
    }

    void add(RowChange.Kind kind, FileTask file) {
        changes.add(new RowChange(kind, file, Optional.empty()));
    }

    /** Takes the positions that left a file, whether they were deleted or updated. */
    void addRemoved(FileTask file, PositionSet removed) {
        PositionSet updated = updatedRows.in(file.location());
        if (!updated.isEmpty()) {
            changes.add(new RowChange(RowChange.Kind.BEFORE_UPDATE, file, Optional.of(updated::contains)));
        }
        if (removed.cardinality() > updated.cardinality()) {
            changes.add(new RowChange(
                    RowChange.Kind.DELETED,
                    file,
                    Optional.of(position -> removed.contains(position) && !updated.contains(position))));
        }
    }

    /** Completes and returns the files of updated rows. */
    List<PendingChanges.AddedFile> finish() {
        updateWriter.finish();
        List<PendingChanges.AddedFile> files = updatedFiles.asAdded(target);
        files.forEach(file -> add(RowChange.Kind.AFTER_UPDATE, file.task()));
        return files;
    }

    List<RowChange> changes() {
        return changes;
    }

    /** Discards the files of updated rows. */
    @Override
    public void close() {
        try {
            updateWriter.close();
        } finally {
            updatedFiles.discardAll();
        }
    }
}
