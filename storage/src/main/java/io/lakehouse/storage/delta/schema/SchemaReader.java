package io.lakehouse.storage.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.HashMap;
import java.util.Map;

/** Reads one schema from its JSON. */
final class SchemaReader {
    /** Keeps the synthetic ids of a mapped table clear of its own. */
    private static final int FIRST_SYNTHETIC_ID = 1 << 30;

    private final boolean isMapped;
    private final Map<Integer, ObjectNode> annotations = new HashMap<>();
    private int nextId;

    SchemaReader(boolean isMapped) {
        this.isMapped = isMapped;
        this.nextId = isMapped ? FIRST_SYNTHETIC_ID : 1;
    }

    DeltaSchema read(JsonNode struct) {
        return new DeltaSchema(new Schema(type(struct).children()), annotations, isMapped);
    }

    private DataType type(JsonNode json) {
        String name = json.isTextual() ? json.textValue() : Json.text(json, "type");
        return switch (name) {
            case "struct" -> DataType.struct(Json.list(json, "fields", this::member));
            case "array" ->
                DataType.array(part("element", json, "elementType").withNullable(Json.bool(json, "containsNull")));
            case "map" ->
                DataType.map(
                        part("key", json, "keyType").required(),
                        part("value", json, "valueType").withNullable(Json.bool(json, "valueContainsNull")));
            default -> TypeNames.parse(name);
        };
    }

    private Field part(String name, JsonNode container, String member) {
        return Field.of(nextId++, name, type(Json.member(container, member)));
    }

    private Field member(JsonNode json) {
        String name = Json.text(json, "name");
        try {
            ObjectNode metadata = json.get("metadata") instanceof ObjectNode object ? object : Json.object();
            int id = isMapped ? Json.int32(metadata, DeltaSchema.COLUMN_ID) : nextId++;
            if (annotations.put(id, metadata) != null) {
                throw Json.corrupt("its id " + id + " is used twice");
            }
            if (isMapped && !metadata.hasNonNull(DeltaSchema.PHYSICAL_NAME)) {
                throw Json.corrupt("it has no physical name");
            }
            metadata.path(DeltaSchema.TYPE_CHANGES).forEach(SchemaReader::checkTypeChange);
            DataType type = type(Json.member(json, "type"));
            String byDefault = metadata.path(ColumnDefaults.ANNOTATION).asText("NULL");
            return Field.of(id, name, type)
                    .withDefaults(null, ColumnDefaults.read(type, byDefault).orElse(null))
                    .withNullable(Json.bool(json, "nullable"))
                    .withComment(metadata.path("comment").textValue());
        } catch (LakehouseException e) {
            throw e.at("column '" + name + "'");
        }
    }

    private static void checkTypeChange(JsonNode change) {
        DataType from = TypeNames.parse(Json.text(change, "fromType"));
        DataType to = TypeNames.parse(Json.text(change, "toType"));
        if (!TypeNames.isWidening(from, to)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "its change from " + from + " to " + to + " is not supported");
        }
    }
}
