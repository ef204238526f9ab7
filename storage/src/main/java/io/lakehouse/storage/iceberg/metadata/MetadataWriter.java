package io.lakehouse.storage.iceberg.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.lakehouse.storage.iceberg.partition.LayoutJson;
import io.lakehouse.storage.iceberg.schema.SchemaJson;
import io.lakehouse.storage.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes metadata files. Members that we do not model are copied from the file that the metadata descends from. */
public final class MetadataWriter {
    private static final List<String> REF_LIMITS =
            List.of("min-snapshots-to-keep", "max-snapshot-age-ms", "max-ref-age-ms");

    private MetadataWriter() {}

    public static byte[] write(TableMetadata metadata) {
        ObjectNode json = Json.object()
                .put("format-version", metadata.formatVersion())
                .put("table-uuid", metadata.uuid())
                .put("location", metadata.location())
                .put("last-updated-ms", metadata.lastUpdatedMillis());
        if (metadata.formatVersion() > 1) {
            json.put("last-sequence-number", metadata.lastSequenceNumber());
        }
        if (metadata.hasRowLineage()) {
            json.put("next-row-id", metadata.nextRowId());
        }
        writeDefinitions(json, metadata);
        json.set("properties", Json.objectOf(metadata.properties()));
        writeRefs(json, metadata);
        writeHistory(json, metadata);
        metadata.original().forEachEntry((name, value) -> {
            if (!name.equals("schema") && !name.equals("partition-spec")) {
                json.putIfAbsent(name, value);
            }
        });
        return Json.toBytes(json);
    }

    private static void writeDefinitions(ObjectNode json, TableMetadata metadata) {
        Definitions definitions = metadata.definitions();
        if (metadata.formatVersion() == 1) {
            json.set("schema", SchemaJson.write(definitions.schema()));
            json.set("partition-spec", LayoutJson.writeSpecFields(definitions.spec()));
        }
        json.put("last-column-id", definitions.lastColumnId()).put("current-schema-id", definitions.schemaId());
        json.set("schemas", Json.arrayOf(definitions.schemas(), SchemaJson::write));
        json.put("last-partition-id", definitions.lastPartitionFieldId()).put("default-spec-id", definitions.specId());
        json.set("partition-specs", Json.arrayOf(definitions.specs(), LayoutJson::writeSpec));
        json.put("default-sort-order-id", definitions.sortOrderId());
        json.set("sort-orders", Json.arrayOf(definitions.sortOrders(), LayoutJson::writeOrder));
        keepUnknownMembers(json, metadata.original(), "schemas", "schema-id");
        keepUnknownMembers(json, metadata.original(), "partition-specs", "spec-id");
        keepUnknownMembers(json, metadata.original(), "sort-orders", "order-id");
    }

    private static void keepUnknownMembers(ObjectNode json, ObjectNode original, String list, String idMember) {
        Map<Integer, JsonNode> before = new HashMap<>();
        original.path(list).forEach(item -> before.put(item.path(idMember).asInt(), item));
        for (JsonNode item : json.path(list)) {
            JsonNode match = before.get(item.path(idMember).asInt());
            if (match != null) {
                Json.keepUnknownMembers(item, match);
            }
        }
    }

    private static void writeRefs(ObjectNode json, TableMetadata metadata) {
        SnapshotRef main = metadata.refs().get(SnapshotRef.MAIN);
        if (main != null) {
            json.put("current-snapshot-id", main.snapshotId());
        } else if (metadata.formatVersion() >= 3) {
            json.putNull("current-snapshot-id");
        } else {
            json.put("current-snapshot-id", MetadataReader.NO_SNAPSHOT);
        }
        ObjectNode refs = json.putObject("refs");
        metadata.refs().forEach((name, ref) -> {
            ObjectNode entry = refs.putObject(name);
            Json.keepUnknownMembers(entry, metadata.original().path("refs").path(name));
            entry.put("snapshot-id", ref.snapshotId())
                    .put("type", ref.type())
                    .put("min-snapshots-to-keep", ref.minSnapshotsToKeep())
                    .put("max-snapshot-age-ms", ref.maxSnapshotAgeMillis())
                    .put("max-ref-age-ms", ref.maxRefAgeMillis());
            REF_LIMITS.stream().filter(limit -> !entry.hasNonNull(limit)).forEach(entry::remove);
        });
    }

    private static void writeHistory(ObjectNode json, TableMetadata metadata) {
        ArrayNode snapshots = json.putArray("snapshots");
        metadata.snapshots().values().forEach(snapshot -> snapshots.addRawValue(new RawValue(snapshot.json())));
        ArrayNode snapshotLog = json.putArray("snapshot-log");
        for (TableMetadata.SnapshotLogEntry entry : metadata.snapshotLog()) {
            snapshotLog.addObject().put("timestamp-ms", entry.timestampMillis()).put("snapshot-id", entry.snapshotId());
        }
        ArrayNode metadataLog = json.putArray("metadata-log");
        for (TableMetadata.MetadataLogEntry entry : metadata.metadataLog()) {
            metadataLog.addObject().put("timestamp-ms", entry.timestampMillis()).put("metadata-file", entry.location());
        }
    }
}
