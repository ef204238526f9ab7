package io.lakehouse.storage.delta.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** An action that adds or removes a file. Thread-safe. */
public final class FileAction {
    private static final List<String> ECHOED_IN_REMOVAL = List.of(
            "path", "partitionValues", "size", "tags", "deletionVector", "baseRowId", "defaultRowCommitVersion");

    private final String tableDirectory;
    private final ObjectNode json;
    private final String location;
    private volatile @Nullable JsonNode statistics;

    /** What the log reconciles by: a file together with one of its deletion vectors, or none. */
    public record Key(String location, @Nullable String vectorId) {}

    public FileAction(String tableDirectory, ObjectNode json) {
        this.tableDirectory = tableDirectory;
        this.json = json;
        this.location = LogPaths.resolve(tableDirectory, Json.text(json, "path"));
    }

    public String location() {
        return location;
    }

    public Key key() {
        return new Key(location, vector().map(VectorDescriptor::id).orElse(null));
    }

    public long size() {
        return Json.int64(json, "size");
    }

    /** 0 if the action does not tell. */
    public long modificationMillis() {
        return json.path("modificationTime").asLong();
    }

    public Optional<VectorDescriptor> vector() {
        return json.hasNonNull("deletionVector")
                ? Optional.of(new VectorDescriptor(json.get("deletionVector")))
                : Optional.empty();
    }

    /** The file itself, and that of its deletion vector. */
    public List<String> storedFiles() {
        return vector().flatMap(vector -> vector.location(tableDirectory))
                .map(vector -> List.of(location, vector))
                .orElse(List.of(location));
    }

    public @Nullable String partitionValue(String physicalName) {
        JsonNode values = json.path("partitionValues");
        JsonNode value = values.path(physicalName);
        if (value.isMissingNode()) {
            for (Map.Entry<String, JsonNode> entry : values.properties()) {
                if (entry.getKey().equalsIgnoreCase(physicalName)) {
                    value = entry.getValue();
                }
            }
        }
        return value.isMissingNode() || value.isNull() ? null : value.asText();
    }

    /** The parsed statistics. They are optional, so damaged ones count as missing. */
    public JsonNode statistics() {
        JsonNode parsed = statistics;
        if (parsed == null) {
            try {
                parsed = JsonLines.parseEmbedded(json.path("stats").asText(""));
            } catch (LakehouseException e) {
                parsed = MissingNode.getInstance();
            }
            statistics = parsed;
        }
        return parsed;
    }

    /** The rows in the file, deleted ones included, if the statistics tell. */
    public OptionalLong rowCount() {
        JsonNode count = statistics().path("numRecords");
        return count.isIntegralNumber() ? OptionalLong.of(count.longValue()) : OptionalLong.empty();
    }

    public @Nullable Long baseRowId() {
        return Json.optionalInt64(json, "baseRowId");
    }

    public @Nullable Long defaultRowCommitVersion() {
        return Json.optionalInt64(json, "defaultRowCommitVersion");
    }

    public long deletionMillis() {
        return Json.int64(json, "deletionTimestamp", 0);
    }

    /** A copy of this action, which the caller may still change. */
    public Action restated(String kind, boolean changesData) {
        return new Action(kind, json.deepCopy().put("dataChange", changesData));
    }

    /** The action that removes this file, naming it and its vector exactly as they were added. */
    public Action removal(Instant time, boolean changesData) {
        ObjectNode removal = Json.object();
        ECHOED_IN_REMOVAL.stream().filter(json::hasNonNull).forEach(name -> removal.set(name, json.get(name)));
        return new Action(
                Action.REMOVE,
                removal.put("deletionTimestamp", time.toEpochMilli())
                        .put("dataChange", changesData)
                        .put("extendedFileMetadata", true));
    }

    /** The action that adds this file again with another vector. Its bounds may then belong to deleted rows. */
    public Action withVector(VectorDescriptor vector, long rowCount) {
        ObjectNode widened = statistics() instanceof ObjectNode known ? known.deepCopy() : Json.object();
        widened.put("numRecords", rowCount).put("tightBounds", false);
        Action add = restated(Action.ADD, true);
        add.body().put("stats", widened.toString()).set("deletionVector", vector.json());
        return add;
    }
}
