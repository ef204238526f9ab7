package io.lakehouse.storage.iceberg.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.TableMetadata.MetadataLogEntry;
import io.lakehouse.storage.iceberg.metadata.TableMetadata.SnapshotLogEntry;
import io.lakehouse.storage.iceberg.partition.LayoutJson;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.schema.SchemaJson;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.json.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Parses metadata files of every version, with the members that version 1 may lack filled in. */
public final class MetadataReader {
    static final long NO_SNAPSHOT = -1;

    private MetadataReader() {}

    public static TableMetadata read(JsonNode json) {
        int formatVersion = Json.int32(json, "format-version");
        checkSupported(json, formatVersion);
        Map<Long, SnapshotEntry> snapshots = new LinkedHashMap<>();
        Json.list(json, "snapshots", SnapshotEntry::read).forEach(snapshot -> snapshots.put(snapshot.id(), snapshot));
        ObjectNode original = Json.object().setAll((ObjectNode) json);
        original.remove(List.of("snapshots", "snapshot-log", "metadata-log"));
        return new TableMetadata(
                formatVersion,
                Json.optionalText(json, "table-uuid"),
                Json.text(json, "location").replaceFirst("(?<=[^/])/+$", ""),
                formatVersion > 1 ? Json.int64(json, "last-sequence-number") : 0,
                Json.int64(json, "last-updated-ms"),
                formatVersion > 2 ? Json.int64(json, "next-row-id", 0) : 0,
                readDefinitions(json),
                Json.strings(json, "properties"),
                Collections.unmodifiableMap(snapshots),
                readRefs(json, snapshots.keySet()),
                Json.list(json, "snapshot-log", MetadataReader::readSnapshotLogEntry),
                Json.list(json, "metadata-log", MetadataReader::readMetadataLogEntry),
                original);
    }

    private static void checkSupported(JsonNode json, int formatVersion) {
        if (formatVersion < 1 || formatVersion > TableMetadata.HIGHEST_FORMAT_VERSION) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Iceberg format version " + formatVersion + " is not supported, only versions 1 to 3");
        }
        if (!json.path("encryption-keys").isEmpty() || json.path("properties").has(TableProperties.ENCRYPTION_KEY)) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "encrypted Iceberg tables are not supported");
        }
    }

    private static Definitions readDefinitions(JsonNode json) {
        boolean listsSchemas = json.hasNonNull("schemas");
        List<TableSchema> schemas = listsSchemas
                ? Json.list(json, "schemas", SchemaJson::read)
                : List.of(SchemaJson.read(Json.member(json, "schema")));
        boolean listsSpecs = json.hasNonNull("partition-specs");
        List<PartitionSpec> specs = listsSpecs
                ? Json.list(json, "partition-specs", LayoutJson::readSpec)
                : List.of(LayoutJson.readSpec(0, Json.member(json, "partition-spec")));
        List<SortOrder> orders = Json.list(json, "sort-orders", LayoutJson::readOrder);
        int highestColumnId =
                schemas.stream().mapToInt(TableSchema::highestFieldId).max().orElse(0);
        int highestPartitionFieldId =
                specs.stream().mapToInt(PartitionSpec::highestFieldId).max().orElse(0);
        Definitions definitions = new Definitions(
                schemas,
                listsSchemas
                        ? Json.int32(json, "current-schema-id")
                        : schemas.get(0).id(),
                Math.max(Json.int32(json, "last-column-id"), highestColumnId),
                specs,
                listsSpecs ? Json.int32(json, "default-spec-id") : 0,
                Math.max(Json.int32(json, "last-partition-id", 0), highestPartitionFieldId),
                orders.isEmpty() ? List.of(SortOrder.UNSORTED) : orders,
                Json.int32(json, "default-sort-order-id", SortOrder.UNSORTED.id()));
        definitions.schema();
        definitions.spec();
        return definitions;
    }

    private static Map<String, SnapshotRef> readRefs(JsonNode json, Set<Long> snapshotIds) {
        Map<String, SnapshotRef> refs = new TreeMap<>();
        json.path("refs").forEachEntry((name, ref) -> refs.put(name, readRef(ref)));
        long currentId = Json.int64(json, "current-snapshot-id", NO_SNAPSHOT);
        if (currentId != NO_SNAPSHOT) {
            SnapshotRef main = refs.computeIfAbsent(SnapshotRef.MAIN, name -> SnapshotRef.branch(currentId));
            if (main.snapshotId() != currentId) {
                throw Json.corrupt("the current snapshot is not the head of the main branch");
            }
        }
        refs.forEach((name, ref) -> {
            if (!snapshotIds.contains(ref.snapshotId())) {
                throw Json.corrupt("'" + name + "' names the snapshot " + ref.snapshotId() + ", which is not listed");
            }
        });
        return Collections.unmodifiableMap(refs);
    }

    private static SnapshotRef readRef(JsonNode json) {
        return new SnapshotRef(
                Json.int64(json, "snapshot-id"),
                Json.text(json, "type").equalsIgnoreCase("branch"),
                Json.optionalInt64(json, "min-snapshots-to-keep"),
                Json.optionalInt64(json, "max-snapshot-age-ms"),
                Json.optionalInt64(json, "max-ref-age-ms"));
    }

    private static SnapshotLogEntry readSnapshotLogEntry(JsonNode json) {
        return new SnapshotLogEntry(Json.int64(json, "timestamp-ms"), Json.int64(json, "snapshot-id"));
    }

    private static MetadataLogEntry readMetadataLogEntry(JsonNode json) {
        return new MetadataLogEntry(Json.int64(json, "timestamp-ms"), Json.text(json, "metadata-file"));
    }
}
