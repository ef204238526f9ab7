package io.lakehouse.storage.iceberg.write;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.iceberg.deletes.PositionDeleteFiles;
import io.lakehouse.storage.iceberg.deletes.PuffinWriter;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Operation;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.produce.SnapshotProducer;
import io.lakehouse.storage.iceberg.produce.UnusedDeletes;
import io.lakehouse.storage.iceberg.scan.DataFileTask;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.write.FileChanges;
import io.lakehouse.storage.write.FileChanges.Mask;
import io.lakehouse.storage.write.WriteKind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a session's changes into a snapshot, with the delete files that hide its masked rows. */
final class ChangeCommit {
    private final IcebergSnapshot parent;
    private final FileChanges changes;
    private final OutputFiles files;
    private final SnapshotProducer producer;

    ChangeCommit(IcebergSnapshot parent, FileChanges changes, OutputFiles files) {
        this.parent = parent;
        this.changes = changes;
        this.files = files;
        producer = new SnapshotProducer(parent, files);
    }

    List<MetadataUpdate> produce(List<ContentFile> added, String branch) {
        added.forEach(producer::add);
        for (FileTask removed : changes.removed()) {
            producer.remove(((DataFileTask) removed).file());
            removeOwnDeletes((DataFileTask) removed);
        }
        if (!changes.masked().isEmpty()) {
            changes.masked().forEach(mask -> removeOwnDeletes(taskOf(mask)));
            writeDeletes().forEach(producer::add);
        }
        if (changes.isRearrangement()) {
            producer.reorganizeManifests();
        }
        if (changes.isRearrangement() || removesFilesWithSharedDeletes()) {
            Set<String> removed =
                    changes.removed().stream().map(FileTask::location).collect(toSet());
            UnusedDeletes.in(parent, removed).forEach(producer::remove);
        }
        return producer.produce(operation(), branch);
    }

    private Operation operation() {
        if (changes.isRearrangement()) {
            return Operation.REPLACE;
        }
        boolean replacesTable = parent.entry().isEmpty()
                && parent.table().metadata().head(SnapshotRef.MAIN).isPresent();
        if (replacesTable || changes.kinds().contains(WriteKind.OVERWRITE)) {
            return Operation.OVERWRITE;
        }
        if (changes.removed().isEmpty() && changes.masked().isEmpty()) {
            return Operation.APPEND;
        }
        return changes.added().isEmpty() ? Operation.DELETE : Operation.OVERWRITE;
    }

    /** Removes the deletes that apply to no other file. Those that may apply to others must stay. */
    private void removeOwnDeletes(DataFileTask task) {
        task.deletes().byPosition().stream()
                .filter(deletes -> deletes.soleDataFile() != null)
                .forEach(producer::remove);
    }

    private boolean removesFilesWithSharedDeletes() {
        return changes.removed().stream()
                .flatMap(task -> ((DataFileTask) task).deletes().files())
                .anyMatch(deletes -> deletes.soleDataFile() == null);
    }

    /** Each data file gets one vector or delete file, with all its earlier position deletes folded in. */
    private List<ContentFile> writeDeletes() {
        if (parent.table().metadata().formatVersion() < 3) {
            return changes.masked().stream().map(this::writePositionDeletes).toList();
        }
        try (PuffinWriter puffin = new PuffinWriter(files)) {
            for (Mask mask : changes.masked()) {
                puffin.add(mask.file().location(), taskOf(mask).partition(), allPositions(mask));
            }
            return puffin.finish();
        }
    }

    private ContentFile writePositionDeletes(Mask mask) {
        DataFileTask task = taskOf(mask);
        return PositionDeleteFiles.write(
                files, task.spec(), task.partition(), Map.of(task.location(), allPositions(mask)));
    }

    private static PositionSet allPositions(Mask mask) {
        return mask.file().deletes().positions().union(mask.positions());
    }

    private static DataFileTask taskOf(Mask mask) {
        return (DataFileTask) mask.file();
    }
}
