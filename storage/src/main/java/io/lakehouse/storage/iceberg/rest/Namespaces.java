package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.json.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Converts between a namespace's levels and a schema's name, in which dots separate them. Thread-safe. */
final class Namespaces {
    /** The namespaces seen in listings that have a dot within a level. */
    private final Map<String, List<String>> irregular = new ConcurrentHashMap<>();

    String schemaOf(List<String> levels) {
        String schema = String.join(".", levels);
        if (!split(schema).equals(levels)) {
            irregular.put(schema, levels);
        }
        return schema;
    }

    List<String> levels(String schema) {
        return irregular.getOrDefault(schema, split(schema));
    }

    ArrayNode json(String schema) {
        ArrayNode json = Json.array();
        levels(schema).forEach(json::add);
        return json;
    }

    ObjectNode identifier(TableName name) {
        return Json.object().put("name", name.name()).set("namespace", json(name.schema()));
    }

    private static List<String> split(String schema) {
        return List.of(schema.split("\\.", -1));
    }
}
