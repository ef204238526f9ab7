package io.lakehouse.storage.iceberg.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The JSON form of a schema. */
public final class SchemaJson {
    private SchemaJson() {}

    public static TableSchema read(JsonNode json) {
        Json.member(json, "fields");
        Map<Integer, String> spatialTypes = new HashMap<>();
        List<Field> fields = Json.list(json, "fields", field -> readField(field, spatialTypes));
        TableSchema schema = new TableSchema(
                Json.int32(json, "schema-id", 0),
                new Schema(fields),
                Json.ints(json, "identifier-field-ids"),
                spatialTypes);
        Set<Integer> ids = new HashSet<>();
        schema.allFields().forEach(field -> {
            if (!ids.add(field.id())) {
                throw Json.corrupt("schema " + schema.id() + " uses the field id " + field.id() + " twice");
            }
        });
        return schema;
    }

    private static Field readField(JsonNode json, Map<Integer, String> spatialTypes) {
        int id = Json.int32(json, "id");
        String name = Json.text(json, "name");
        try {
            DataType type = readType(Json.member(json, "type"), id, spatialTypes);
            return new Field(
                    id,
                    name,
                    type,
                    !Json.bool(json, "required"),
                    Json.optionalText(json, "doc"),
                    JsonValues.read(type, json.path("initial-default"), Field::initialDefault),
                    JsonValues.read(type, json.path("write-default"), Field::writeDefault));
        } catch (LakehouseException e) {
            throw e.at("field '" + name + "'");
        }
    }

    private static DataType readType(JsonNode json, int fieldId, Map<Integer, String> spatialTypes) {
        if (json.isTextual()) {
            if (TypeNames.isSpatial(json.textValue())) {
                spatialTypes.put(fieldId, json.textValue());
            }
            return TypeNames.parse(json.textValue());
        }
        String kind = Json.text(json, "type");
        return switch (kind) {
            case "struct" -> DataType.struct(Json.list(json, "fields", field -> readField(field, spatialTypes)));
            case "list" -> DataType.array(readPart(json, "element", spatialTypes));
            case "map" ->
                DataType.map(readPart(json, "key", spatialTypes).required(), readPart(json, "value", spatialTypes));
            default ->
                throw new LakehouseException(ErrorCode.UNSUPPORTED, "the Iceberg type '" + kind + "' is not supported");
        };
    }

    private static Field readPart(JsonNode json, String part, Map<Integer, String> spatialTypes) {
        int id = Json.int32(json, part + "-id");
        return Field.of(id, part, readType(Json.member(json, part), id, spatialTypes))
                .withNullable(!json.path(part + "-required").asBoolean());
    }

    public static ObjectNode write(TableSchema schema) {
        ObjectNode json = Json.object().put("type", "struct").put("schema-id", schema.id());
        if (!schema.identifierFieldIds().isEmpty()) {
            json.set("identifier-field-ids", Json.arrayOfInts(schema.identifierFieldIds()));
        }
        return json.set("fields", Json.arrayOf(schema.columns().fields(), field -> writeField(field, schema)));
    }

    private static ObjectNode writeField(Field field, TableSchema schema) {
        ObjectNode json =
                Json.object().put("id", field.id()).put("name", field.name()).put("required", !field.nullable());
        json.set("type", writeType(field, schema));
        if (field.comment() != null) {
            json.put("doc", field.comment());
        }
        if (field.initialDefault() != null) {
            json.set("initial-default", JsonValues.write(field.type(), field.initialDefault(), Field::initialDefault));
        }
        if (field.writeDefault() != null) {
            json.set("write-default", JsonValues.write(field.type(), field.writeDefault(), Field::writeDefault));
        }
        return json;
    }

    private static JsonNode writeType(Field field, TableSchema schema) {
        List<Field> children = field.type().children();
        ObjectNode json = Json.object();
        switch (field.type().kind()) {
            case STRUCT ->
                json.put("type", "struct").set("fields", Json.arrayOf(children, child -> writeField(child, schema)));
            case ARRAY -> {
                writePart(json.put("type", "list"), "element", children.get(0), schema);
                json.put("element-required", !children.get(0).nullable());
            }
            case MAP -> {
                writePart(json.put("type", "map"), "key", children.get(0), schema);
                writePart(json, "value", children.get(1), schema);
                json.put("value-required", !children.get(1).nullable());
            }
            default -> {
                return TextNode.valueOf(schema.spatialTypes().getOrDefault(field.id(), TypeNames.nameOf(field.type())));
            }
        }
        return json;
    }

    private static void writePart(ObjectNode json, String part, Field field, TableSchema schema) {
        json.put(part + "-id", field.id()).set(part, writeType(field, schema));
    }
}
