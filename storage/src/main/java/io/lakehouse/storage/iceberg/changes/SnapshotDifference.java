package io.lakehouse.storage.iceberg.changes;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.changes.Difference;
import io.lakehouse.storage.changes.RowMatching;
import io.lakehouse.storage.changes.TablePart;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.metadata.Operation;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.scan.DataFileTask;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.type.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the data files that differ between two snapshots, which need not be parent and child. */
final class SnapshotDifference {
    private static final RowMatching BY_LINEAGE = new RowMatching.ByIdentity(
            List.of(ReservedFields.ROW_ID), Optional.of(ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER), false);

    private SnapshotDifference() {}

    static Difference between(IcebergSnapshot before, IcebergSnapshot after) {
        SnapshotEntry entry = after.entry().orElseThrow();
        boolean isChild = before.entry().map(SnapshotEntry::id).equals(Optional.ofNullable(entry.parentId()));
        if (isChild && entry.is(Operation.REPLACE)) {
            return Difference.NONE;
        }
        // A manifest that both have can be left unread, unless other deletes may now apply to its files.
        Set<String> shared = new HashSet<>();
        if (manifests(before, true).equals(manifests(after, true))) {
            shared.addAll(manifests(before, false));
            shared.retainAll(manifests(after, false));
        }
        List<DataFileTask> earlier = before.filesIn(manifest -> !shared.contains(manifest.path()));
        List<DataFileTask> later = after.filesIn(manifest -> !shared.contains(manifest.path()));
        List<DataFileTask> left = differing(earlier, later);
        List<DataFileTask> entered = differing(later, earlier);
        boolean hasLineage = (isChild || areRelated(before, after))
                && Stream.concat(left.stream(), entered.stream())
                        .allMatch(file -> file.entry().firstRowId() != null);
        return new Difference.Compared(
                part(before, left), part(after, entered), hasLineage ? BY_LINEAGE : RowMatching.BY_VALUES);
    }

    /** Across a replacement, equal row ids mean nothing: the files of a clone may store those of its source. */
    private static boolean areRelated(IcebergSnapshot one, IcebergSnapshot other) {
        Set<Long> line = lineOf(one).collect(toSet());
        return lineOf(other).anyMatch(line::contains);
    }

    /** The ids of a snapshot and of its ancestors, as far as they are known. */
    private static Stream<Long> lineOf(IcebergSnapshot snapshot) {
        return snapshot.entry().stream()
                .flatMap(snapshot.table().metadata()::ancestry)
                .flatMap(entry -> Stream.concat(Stream.of(entry.id()), Stream.ofNullable(entry.parentId())));
    }

    static TablePart part(IcebergSnapshot snapshot, List<DataFileTask> files) {
        return new TablePart(snapshot, files, Field::id);
    }

    private static Set<String> manifests(IcebergSnapshot snapshot, boolean ofDeletes) {
        return snapshot.manifestFiles().stream()
                .filter(manifest -> manifest.holdsDeletes() == ofDeletes && manifest.mayHaveLiveFiles())
                .map(ManifestFile::path)
                .collect(toSet());
    }

    /** The files that the others lack, or have with other deletes. */
    private static List<DataFileTask> differing(List<DataFileTask> files, List<DataFileTask> others) {
        Map<String, Set<String>> deletes = new HashMap<>();
        others.forEach(other -> deletes.put(other.location(), other.deletes().identity()));
        return files.stream()
                .filter(file -> !file.deletes().identity().equals(deletes.get(file.location())))
                .toList();
    }
}
