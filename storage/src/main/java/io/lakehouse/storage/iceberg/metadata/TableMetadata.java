package io.lakehouse.storage.iceberg.metadata;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of one metadata file. Change it through {@link MetadataUpdate}s.
 *
 * @param uuid null only in old version 1 tables
 * @param snapshots by id, in the order of the file
 * @param original the members of the file that this one descends from, so that those we do not model are carried over;
 *     nobody may change it
 */
public record TableMetadata(
        int formatVersion,
        @Nullable String uuid,
        String location,
        long lastSequenceNumber,
        long lastUpdatedMillis,
        long nextRowId,
        Definitions definitions,
        Map<String, String> properties,
        Map<Long, SnapshotEntry> snapshots,
        Map<String, SnapshotRef> refs,
        List<SnapshotLogEntry> snapshotLog,
        List<MetadataLogEntry> metadataLog,
        ObjectNode original) {
    public static final int HIGHEST_FORMAT_VERSION = 3;

    /** The members that list statistics files, each entry with a {@code snapshot-id} and a {@code statistics-path}. */
    static final List<String> STATISTICS_LISTS = List.of("statistics", "partition-statistics");

    /** The time at which a snapshot became the head of {@code main}. */
    public record SnapshotLogEntry(long timestampMillis, long snapshotId) {}

    /** An earlier metadata file. */
    public record MetadataLogEntry(long timestampMillis, String location) {}

    /** A table with no columns yet, for the updates that create it. */
    public static TableMetadata empty(int formatVersion, String location, UUID uuid) {
        return new TableMetadata(
                formatVersion,
                uuid.toString(),
                location,
                0,
                0,
                0,
                Definitions.NONE,
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(),
                List.of(),
                Json.object());
    }

    public boolean hasRowLineage() {
        return formatVersion >= 3;
    }

    /** The current schema. */
    public TableSchema schema() {
        return definitions.schema();
    }

    /** The schema that was current when the snapshot was made, where that is known. */
    public TableSchema schemaOf(SnapshotEntry snapshot) {
        Integer id = snapshot.schemaId();
        return id == null ? schema() : definitions.schema(id);
    }

    /** The snapshot that a branch or tag names; empty if there is no such reference. */
    public Optional<SnapshotEntry> head(String ref) {
        return Optional.ofNullable(refs.get(ref)).map(found -> snapshots.get(found.snapshotId()));
    }

    /** The snapshot and its ancestors, newest first, as far as they have not expired. */
    public Stream<SnapshotEntry> ancestry(SnapshotEntry snapshot) {
        return Stream.iterate(Optional.of(snapshot), Optional::isPresent, child -> child.flatMap(this::parentOf))
                .limit(snapshots.size())
                .map(Optional::orElseThrow);
    }

    public Optional<SnapshotEntry> parentOf(SnapshotEntry snapshot) {
        return Optional.ofNullable(snapshot.parentId()).map(snapshots::get);
    }

    /** The locations of the table's statistics files. */
    public List<String> statisticsFiles() {
        return STATISTICS_LISTS.stream()
                .flatMap(list -> Json.list(original, list, file -> Json.text(file, "statistics-path")).stream())
                .toList();
    }

    /** The properties as users see them: sorted, and with the format version among them. */
    public Map<String, String> visibleProperties() {
        Map<String, String> visible = new TreeMap<>(properties);
        visible.put(TableProperties.FORMAT_VERSION, Integer.toString(formatVersion));
        return visible;
    }
}
