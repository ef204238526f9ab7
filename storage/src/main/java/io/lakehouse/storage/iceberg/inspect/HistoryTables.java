package io.lakehouse.storage.iceberg.inspect;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.snapshot.Relation;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The metadata tables that need nothing but the metadata file. */
final class HistoryTables {
    private HistoryTables() {}

    /** A time at which a snapshot became current; {@code again} if it had been before. */
    private record Change(long timeMillis, SnapshotEntry snapshot, boolean again, boolean isCurrentAncestor) {
        @Nullable
        Long count(String key) {
            return again ? null : snapshot.count(key).orElse(0);
        }
    }

    static Snapshot history(String name, TableMetadata metadata, Optional<String> ref) {
        Relation<Change> table = new Relation<>();
        table.addBigint("version", change -> change.snapshot().id());
        table.addTime("committed_at", Change::timeMillis);
        table.addText(
                "operation",
                change -> change.again() ? "restore" : change.snapshot().operation());
        table.addBigint("parent_version", change -> change.snapshot().parentId());
        table.add("is_current_ancestor", DataType.BOOLEAN, Change::isCurrentAncestor);
        table.addBigint("added_files", change -> change.count("added-data-files"));
        table.addBigint("removed_files", change -> change.count("deleted-data-files"));
        return table.over(
                name, () -> ref.map(other -> ancestry(metadata, other)).orElseGet(() -> changes(metadata)).stream());
    }

    /** Only the main branch has a log. The history of any other ref is the commits that led to it. */
    private static List<Change> ancestry(TableMetadata metadata, String ref) {
        List<Change> changes = new ArrayList<>();
        metadata.head(ref).stream()
                .flatMap(metadata::ancestry)
                .forEach(snapshot -> changes.add(new Change(snapshot.timestampMillis(), snapshot, false, true)));
        Collections.reverse(changes);
        return changes;
    }

    private static List<Change> changes(TableMetadata metadata) {
        Set<Long> ancestors = metadata.head(SnapshotRef.MAIN).stream()
                .flatMap(metadata::ancestry)
                .map(SnapshotEntry::id)
                .collect(toSet());
        Set<Long> seen = new HashSet<>();
        List<Change> changes = new ArrayList<>();
        for (TableMetadata.SnapshotLogEntry entry : metadata.snapshotLog()) {
            SnapshotEntry snapshot = metadata.snapshots().get(entry.snapshotId());
            if (snapshot != null) {
                changes.add(new Change(
                        entry.timestampMillis(),
                        snapshot,
                        !seen.add(snapshot.id()),
                        ancestors.contains(snapshot.id())));
            }
        }
        return changes;
    }

    static Snapshot snapshots(String name, TableMetadata metadata) {
        Relation<SnapshotEntry> table = new Relation<>();
        table.addTime("committed_at", SnapshotEntry::timestampMillis);
        table.addBigint("snapshot_id", SnapshotEntry::id);
        table.addBigint("parent_id", SnapshotEntry::parentId);
        table.addText("operation", SnapshotEntry::operation);
        table.addBigint("sequence_number", SnapshotEntry::sequenceNumber);
        table.addText("manifest_list", SnapshotEntry::manifestList);
        table.add("summary", Relation.TEXT_MAP, snapshot -> Relation.boxed(snapshot.summary()));
        return table.over(name, () -> metadata.snapshots().values().stream());
    }

    static Snapshot refs(String name, TableMetadata metadata) {
        Relation<Map.Entry<String, SnapshotRef>> table = new Relation<>();
        table.addText("name", Map.Entry::getKey);
        table.addText("type", ref -> ref.getValue().type().toUpperCase(Locale.ROOT));
        table.addBigint("snapshot_id", ref -> ref.getValue().snapshotId());
        table.addBigint("max_reference_age_in_ms", ref -> ref.getValue().maxRefAgeMillis());
        table.addBigint("min_snapshots_to_keep", ref -> ref.getValue().minSnapshotsToKeep());
        table.addBigint("max_snapshot_age_in_ms", ref -> ref.getValue().maxSnapshotAgeMillis());
        return table.over(name, () -> metadata.refs().entrySet().stream());
    }
}
