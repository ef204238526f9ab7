package io.lakehouse.storage.iceberg.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The table property that finds the columns of imported files, which carry no field ids. */
public final class NameMapping {
    public static final String PROPERTY = "schema.name-mapping.default";

    private NameMapping() {}

    /** For each field id, the names that the field may have in a file; empty if the table has no mapping. */
    public static Map<Integer, List<String>> namesById(Map<String, String> properties) {
        String text = properties.get(PROPERTY);
        if (text == null) {
            return Map.of();
        }
        try {
            Map<Integer, List<String>> names = new HashMap<>();
            collect(Json.parse(text.getBytes(UTF_8)), names);
            return names;
        } catch (LakehouseException e) {
            throw e.at("The table property " + PROPERTY);
        }
    }

    /** The property's value. A field that has no names is left out, with its members. */
    public static String of(Schema columns, Map<Integer, List<String>> namesById) {
        return toJson(columns.fields(), namesById).toString();
    }

    private static ArrayNode toJson(List<Field> fields, Map<Integer, List<String>> namesById) {
        ArrayNode mappings = Json.array();
        for (Field field : fields) {
            List<String> names = namesById.getOrDefault(field.id(), List.of());
            if (!names.isEmpty()) {
                ObjectNode mapping = mappings.addObject().put("field-id", field.id());
                names.forEach(mapping.putArray("names")::add);
                if (field.type().kind().isNested()) {
                    mapping.set("fields", toJson(field.type().children(), namesById));
                }
            }
        }
        return mappings;
    }

    private static void collect(JsonNode mappings, Map<Integer, List<String>> names) {
        for (JsonNode mapping : mappings) {
            if (mapping.hasNonNull("field-id")) {
                names.put(Json.int32(mapping, "field-id"), Json.list(mapping, "names", JsonNode::asText));
            }
            collect(mapping.path("fields"), names);
        }
    }
}
