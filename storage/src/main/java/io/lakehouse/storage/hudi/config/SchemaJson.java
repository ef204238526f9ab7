package io.lakehouse.storage.hudi.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.convert.BinaryDecimals;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes schemas in Avro's JSON, with the names that Spark gives to records and decimals. */
public final class SchemaJson {
    private static final ObjectMapper JSON = Json.newMapper();
    private static final Pattern AVRO_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private SchemaJson() {}

    /** Refuses what Hudi cannot store. */
    static String of(String table, Schema schema) {
        String name = table.replaceAll("^[^A-Za-z_]|\\W", "_");
        return recordOf(name + "_record", "hoodie." + name, schema.fields()).toString();
    }

    /** The stored schema after some columns have been added or changed. The others keep all that it says of them. */
    public static String altered(TableShape shape, Schema changed) {
        ObjectNode root = parse(shape.avroSchema());
        Map<String, JsonNode> stored = new HashMap<>();
        root.path("fields").forEach(field -> stored.put(field.path("name").asText(), field));
        String name = root.path("name").asText();
        String namespace = root.has("namespace") ? root.path("namespace").asText() + "." + name : name;
        ArrayNode fields = root.putArray("fields");
        for (Field column : changed.fields()) {
            fields.add(
                    shape.schema().fields().contains(column) ? stored.get(column.name()) : fieldOf(column, namespace));
        }
        return root.toString();
    }

    /** The comments of the columns, by their names. */
    static Map<String, String> comments(String avroSchema) {
        Map<String, String> comments = new HashMap<>();
        for (JsonNode field : parse(avroSchema).path("fields")) {
            if (!field.path("doc").asText("").isEmpty()) {
                comments.put(field.path("name").asText(), field.path("doc").asText());
            }
        }
        return comments;
    }

    private static ObjectNode parse(String avroSchema) {
        try {
            return JSON.readValue(avroSchema, ObjectNode.class);
        } catch (IOException e) {
            throw Damage.of("the table's schema is not JSON", e);
        }
    }

    /** The schema of stored records, given that of the table. */
    public static String withMetaColumns(String avroSchema) {
        ObjectNode root = parse(avroSchema);

        ArrayNode fields = JSON.createArrayNode();
        MetaColumns.ALL.forEach(column -> fields.add(fieldOf(column, "")));
        for (JsonNode field : root.path("fields")) {
            if (!MetaColumns.contains(field.path("name").asText())) {
                fields.add(field);
            }
        }
        root.set("fields", fields);
        return root.toString();
    }

    private static ObjectNode recordOf(String name, String namespace, List<Field> fields) {
        ObjectNode record = typed("record").put("name", name).put("namespace", namespace);
        ArrayNode members = record.putArray("fields");
        fields.forEach(field -> members.add(fieldOf(field, namespace + "." + name)));
        return record;
    }

    private static ObjectNode fieldOf(Field field, String namespace) {
        if (!AVRO_NAME.matcher(field.name()).matches()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Hudi allows only ASCII letters, digits and _ in a name, not '" + field.name() + "'");
        }
        if (field.writeDefault() != null) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "Hudi cannot store a default for '" + field.name() + "'");
        }
        ObjectNode node = JSON.createObjectNode().put("name", field.name());
        node.set("type", unionOf(field, field.name(), namespace));
        if (field.comment() != null) {
            node.put("doc", field.comment());
        }
        return field.nullable() ? node.putNull("default") : node;
    }

    private static JsonNode unionOf(Field field, String name, String namespace) {
        JsonNode type = typeOf(field.type(), name, namespace);
        return field.nullable() ? JSON.createArrayNode().add("null").add(type) : type;
    }

    private static JsonNode typeOf(DataType type, String name, String namespace) {
        JsonNodeFactory nodes = JSON.getNodeFactory();
        return switch (type.kind()) {
            case BOOLEAN -> nodes.textNode("boolean");
            case TINYINT, SMALLINT, INTEGER -> nodes.textNode("int");
            case BIGINT -> nodes.textNode("long");
            case REAL -> nodes.textNode("float");
            case DOUBLE -> nodes.textNode("double");
            case VARCHAR -> nodes.textNode("string");
            case VARBINARY -> nodes.textNode("bytes");
            case DATE -> typed("int").put("logicalType", "date");
            case TIMESTAMP -> typed("long").put("logicalType", "local-timestamp-micros");
            case TIMESTAMP_TZ -> typed("long").put("logicalType", "timestamp-micros");
            case DECIMAL ->
                typed("fixed")
                        .put("name", "fixed")
                        .put("namespace", namespace + "." + name)
                        .put("size", BinaryDecimals.width(type.precision()))
                        .put("logicalType", "decimal")
                        .put("precision", type.precision())
                        .put("scale", type.scale());
            case STRUCT -> recordOf(name, namespace, type.children());
            case ARRAY -> typed("array").set("items", unionOf(type.children().get(0), name, namespace));
            case MAP -> {
                if (!type.childType(0).equals(DataType.VARCHAR)) {
                    throw unsupported(type, name);
                }
                yield typed("map").set("values", unionOf(type.children().get(1), name, namespace));
            }
            default -> throw unsupported(type, name);
        };
    }

    private static ObjectNode typed(String type) {
        return JSON.createObjectNode().put("type", type);
    }

    private static LakehouseException unsupported(DataType type, String name) {
        return new LakehouseException(ErrorCode.UNSUPPORTED, "Hudi has no type for '" + name + "', which is " + type);
    }
}
