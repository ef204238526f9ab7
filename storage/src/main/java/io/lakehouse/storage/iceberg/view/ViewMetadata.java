package io.lakehouse.storage.iceberg.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.schema.SchemaJson;
import io.lakehouse.storage.iceberg.schema.StoredTypes;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.View;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Reads and extends the JSON of a view's metadata file. Members that we do not know stay as they are. */
public final class ViewMetadata {
    private static final int FORMAT_VERSION = 1;
    private static final String COMMENT = "comment";
    private static final String HISTORY_SIZE = "version.history.num-entries";
    private static final int DEFAULT_HISTORY_SIZE = 10;

    private ViewMetadata() {}

    /** A view with no version yet. */
    public static ObjectNode empty(UUID uuid) {
        return Json.object().put("view-uuid", uuid.toString()).put("format-version", FORMAT_VERSION);
    }

    public static ObjectNode parse(byte[] content) {
        JsonNode json = Json.parse(content);
        int formatVersion = Json.int32(json, "format-version");
        if (formatVersion != FORMAT_VERSION) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "version " + formatVersion + " of Iceberg's view format is not supported");
        }
        return (ObjectNode) json;
    }

    /** The current version, in our dialect if it has that. */
    public static View current(JsonNode json) {
        JsonNode version = find(json, "versions", "version-id", Json.int32(json, "current-version-id"));
        JsonNode query = version.path("representations")
                .valueStream()
                .filter(representation -> representation.path("type").asText().equals("sql"))
                .min(Comparator.comparing(sql -> !sql.path("dialect").asText().equals(View.DIALECT)))
                .orElseThrow(() -> new LakehouseException(ErrorCode.UNSUPPORTED, "the view is not defined in SQL"));
        Map<String, String> properties = new HashMap<>(Json.strings(json, "properties"));
        Optional<String> comment = Optional.ofNullable(properties.remove(COMMENT));
        return new View(
                Json.text(query, "sql"),
                Json.text(query, "dialect"),
                SchemaJson.read(find(json, "schemas", "schema-id", Json.int32(version, "schema-id")))
                        .columns(),
                String.join(".", Json.list(version, "default-namespace", JsonNode::asText)),
                comment,
                properties);
    }

    private static JsonNode find(JsonNode json, String list, String idMember, int id) {
        return json.path(list)
                .valueStream()
                .filter(item -> Json.int32(item, idMember) == id)
                .findFirst()
                .orElseThrow(() -> Json.corrupt("'" + list + "' has no entry with the id " + id));
    }

    /** Adds a version and makes it current. */
    public static void addVersion(ObjectNode json, View view, String location, long nowMillis) {
        int schemaId = nextId(json, "schemas", "schema-id", 0);
        int versionId = nextId(json, "versions", "version-id", 1);
        TableSchema schema =
                StoredTypes.of(TableSchema.of(schemaId, view.schema().withFreshIds()));
        json.put("location", location).put("current-version-id", versionId);
        json.withArrayProperty("schemas").add(SchemaJson.write(schema));
        ObjectNode version = json.withArrayProperty("versions").addObject();
        version.put("version-id", versionId).put("schema-id", schemaId).put("timestamp-ms", nowMillis);
        version.putObject("summary").put("engine-name", "lakehouse");
        version.putArray("default-namespace").add(view.defaultSchema());
        version.putArray("representations")
                .addObject()
                .put("type", "sql")
                .put("sql", view.sql())
                .put("dialect", view.dialect());
        json.withArrayProperty("version-log")
                .addObject()
                .put("timestamp-ms", nowMillis)
                .put("version-id", versionId);
        ObjectNode properties = Json.objectOf(view.properties());
        view.comment().ifPresent(comment -> properties.put(COMMENT, comment));
        json.set("properties", properties);
        forgetOldVersions(json, Math.max(1, properties.path(HISTORY_SIZE).asInt(DEFAULT_HISTORY_SIZE)));
    }

    /**
     * Splits the newest version's default schema at its dots, which in a catalog separate the levels of a namespace.
     */
    public static void nestDefaultNamespace(ObjectNode json) {
        ArrayNode versions = json.withArrayProperty("versions");
        ObjectNode version = (ObjectNode) versions.get(versions.size() - 1);
        String schema = version.path("default-namespace").path(0).asText();
        ArrayNode levels = version.putArray("default-namespace");
        Stream.of(schema.split("\\.", -1)).forEach(levels::add);
    }

    private static int nextId(JsonNode json, String list, String idMember, int first) {
        return ids(json, list, idMember).stream().mapToInt(id -> id + 1).max().orElse(first);
    }

    private static void forgetOldVersions(ObjectNode json, int count) {
        ArrayNode versions = json.withArrayProperty("versions");
        while (versions.size() > count) {
            versions.remove(0);
        }
        List<Integer> versionIds = ids(json, "versions", "version-id");
        List<Integer> schemaIds = ids(json, "versions", "schema-id");
        json.withArrayProperty("version-log").removeIf(entry -> !versionIds.contains(Json.int32(entry, "version-id")));
        json.withArrayProperty("schemas").removeIf(schema -> !schemaIds.contains(Json.int32(schema, "schema-id")));
    }

    private static List<Integer> ids(JsonNode json, String list, String idMember) {
        return Json.list(json, list, item -> Json.int32(item, idMember));
    }
}
