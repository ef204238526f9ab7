package io.lakehouse.storage.iceberg.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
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

    private static void collect(JsonNode mappings, Map<Integer, List<String>> names) {
        for (JsonNode mapping : mappings) {
            if (mapping.hasNonNull("field-id")) {
                names.put(Json.int32(mapping, "field-id"), Json.list(mapping, "names", JsonNode::asText));
            }
            collect(mapping.path("fields"), names);
        }
    }
}
