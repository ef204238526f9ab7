package io.lakehouse.storage.iceberg.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.json.Json;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as the metadata file lists it.
 *
 * @param manifestList null only in old version 1 snapshots, which name their {@code manifests} directly
 * @param firstRowId null before version 3
 * @param json the whole entry, with the members that we do not know; copying it keeps a commit's cost low when the
 *     history is long
 */
public record SnapshotEntry(
        long id,
        @Nullable Long parentId,
        long sequenceNumber,
        long timestampMillis,
        Map<String, String> summary,
        @Nullable String manifestList,
        List<String> manifests,
        @Nullable Integer schemaId,
        @Nullable Long firstRowId,
        long addedRows,
        SerializedString json) {
    /** In the summary of a clone's first snapshot, whose sequence number need not show that none came before. */
    public static final String FIRST = "lakehouse.first-snapshot";

    /** In the summary of a snapshot that replaced a table of version 1, which has no sequence numbers to show that. */
    public static final String REPLACES = "lakehouse.replaces-table";

    public static SnapshotEntry read(JsonNode json) {
        if (!json.hasNonNull("manifests")) {
            Json.member(json, "manifest-list");
        }
        SerializedString text = new SerializedString(new String(Json.toBytes(json), UTF_8));
        return new SnapshotEntry(
                Json.int64(json, "snapshot-id"),
                Json.optionalInt64(json, "parent-snapshot-id"),
                Json.int64(json, "sequence-number", 0),
                Json.int64(json, "timestamp-ms"),
                Json.strings(json, "summary"),
                Json.optionalText(json, "manifest-list"),
                Json.list(json, "manifests", JsonNode::asText),
                json.hasNonNull("schema-id") ? Integer.valueOf(Json.int32(json, "schema-id")) : null,
                Json.optionalInt64(json, "first-row-id"),
                Json.int64(json, "added-rows", 0),
                text);
    }

    /** The same snapshot with its manifests listed in another file. */
    public SnapshotEntry withManifestList(String location) {
        ObjectNode changed = (ObjectNode) Json.parse(json.asUnquotedUTF8());
        changed.remove("manifests");
        return read(changed.put("manifest-list", location));
    }

    /** Null where an old writer recorded none. */
    public @Nullable String operation() {
        return summary.get("operation");
    }

    public boolean is(Operation operation) {
        return operation.label().equals(operation());
    }

    /** A count from the summary; empty if it is absent or no count. */
    public OptionalLong count(String key) {
        try {
            long count = Long.parseLong(summary.getOrDefault(key, "-1"));
            return count < 0 ? OptionalLong.empty() : OptionalLong.of(count);
        } catch (NumberFormatException e) {
            return OptionalLong.empty();
        }
    }
}
