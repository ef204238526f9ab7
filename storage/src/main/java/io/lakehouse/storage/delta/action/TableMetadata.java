package io.lakehouse.storage.delta.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lakehouse.storage.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@code metaData} action: a table's identity, schema, partitioning and properties. */
public record TableMetadata(ObjectNode json) {
    /** A table with no columns yet. */
    public static TableMetadata initial(UUID id, Instant created) {
        ObjectNode json = Json.object()
                .put("id", id.toString())
                .put("createdTime", created.toEpochMilli())
                .put("schemaString", "{\"type\":\"struct\",\"fields\":[]}");
        json.putObject("format").put("provider", "parquet").putObject("options");
        return new TableMetadata(json).withPartitionColumns(List.of()).withProperties(Map.of());
    }

    public String id() {
        return Json.text(json, "id");
    }

    public String provider() {
        return json.path("format").path("provider").asText("parquet");
    }

    public String schemaString() {
        return Json.text(json, "schemaString");
    }

    public List<String> partitionColumns() {
        return Json.list(json, "partitionColumns", JsonNode::asText);
    }

    public Map<String, String> properties() {
        return Json.strings(json, "configuration");
    }

    public Optional<String> description() {
        return Optional.ofNullable(Json.optionalText(json, "description"));
    }

    public TableMetadata withSchema(JsonNode schema) {
        return new TableMetadata(json.deepCopy().put("schemaString", schema.toString()));
    }

    public TableMetadata withPartitionColumns(List<String> names) {
        return new TableMetadata(json.deepCopy().set("partitionColumns", Json.arrayOf(names, TextNode::new)));
    }

    public TableMetadata withProperties(Map<String, String> properties) {
        return new TableMetadata(json.deepCopy().set("configuration", Json.objectOf(properties)));
    }

    public TableMetadata withDescription(@Nullable String description) {
        return new TableMetadata(
                description == null
                        ? json.deepCopy().without("description")
                        : json.deepCopy().put("description", description));
    }

    /** Ignores the spelling, which differs between a commit and a checkpoint. */
    public boolean isEquivalent(TableMetadata other) {
        return id().equals(other.id())
                && JsonLines.parseEmbedded(schemaString()).equals(JsonLines.parseEmbedded(other.schemaString()))
                && partitionColumns().equals(other.partitionColumns())
                && properties().equals(other.properties())
                && description().equals(other.description());
    }
}
