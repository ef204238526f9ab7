package io.lakehouse.storage.iceberg.glue;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Describes columns in Hive's types, for those who browse Glue. No engine reads a table's rows by them. */
final class GlueColumns {
    private static final int MAX_COMMENT_LENGTH = 255;

    private GlueColumns() {}

    /** A column with no comment of its own keeps the one that it was given in Glue. */
    static ArrayNode of(Schema schema, JsonNode oldColumns) {
        Map<String, String> oldComments = new HashMap<>();
        oldColumns.forEach(column -> oldComments.put(
                column.path("Name").asText(), column.path("Comment").asText(null)));
        return Json.arrayOf(schema.fields(), field -> {
            ObjectNode column = Json.object().put("Name", field.name()).put("Type", typeName(field.type()));
            String comment = field.comment() != null ? field.comment() : oldComments.get(field.name());
            if (comment != null) {
                column.put(
                        "Comment",
                        comment.replaceAll("\\p{Cntrl}", " ")
                                .substring(0, Math.min(comment.length(), MAX_COMMENT_LENGTH)));
            }
            return column;
        });
    }

    /** What Athena looks for beside the columns of an Iceberg table. */
    static void addIcebergIds(ArrayNode columns, Schema schema) {
        for (int i = 0; i < columns.size(); i++) {
            Field field = schema.fields().get(i);
            ((ObjectNode) columns.get(i))
                    .putObject("Parameters")
                    .put("iceberg.field.id", Integer.toString(field.id()))
                    .put("iceberg.field.optional", Boolean.toString(field.nullable()))
                    .put("iceberg.field.current", "true");
        }
    }

    private static String typeName(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, BIGINT, DOUBLE, DATE, VARIANT ->
                type.kind().name().toLowerCase(Locale.ROOT);
            case INTEGER -> "int";
            case REAL -> "float";
            case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
            case VARBINARY -> "binary";
            case TIMESTAMP, TIMESTAMP_NANOS, TIMESTAMP_TZ, TIMESTAMP_TZ_NANOS -> "timestamp";
            case ARRAY -> "array<" + typeName(type.elementType()) + ">";
            case MAP -> "map<" + typeName(type.childType(0)) + "," + typeName(type.childType(1)) + ">";
            case STRUCT ->
                type.children().stream()
                        .map(field -> field.name() + ":" + typeName(field.type()))
                        .collect(joining(",", "struct<", ">"));
            default -> "string";
        };
    }
}
