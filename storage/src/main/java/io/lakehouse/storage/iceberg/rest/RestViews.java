package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.view.ViewMetadata;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.View;
import java.util.List;
import java.util.Optional;

/** The views of a REST catalog. A server without them has none to find, and refuses to create one. */
record RestViews(RestClient client, Environment environment) {
    private static final int LAST_ADDED = -1;
    private static final List<String> VERSION_CONTENT =
            List.of("schema-id", "representations", "default-catalog", "default-namespace");

    Optional<JsonNode> fetch(TableName name) {
        return client.supports(Endpoint.LOAD_VIEW) ? client.find(Call.to(Endpoint.LOAD_VIEW, name)) : Optional.empty();
    }

    Optional<View> load(TableName name) {
        return fetch(name).map(reply -> {
            try {
                return ViewMetadata.current(Json.member(reply, "metadata"));
            } catch (LakehouseException e) {
                throw e.at("The catalog's metadata of " + name);
            }
        });
    }

    void create(TableName name, View view) {
        ObjectNode described = describe(view);
        ObjectNode request = Json.object().put("name", name.name());
        request.set("schema", described.path("schemas").get(0));
        request.set("view-version", described.path("versions").get(0));
        request.set("properties", described.get("properties"));
        client.change(Call.to(Endpoint.CREATE_VIEW, name.schema()).with(request));
    }

    void replace(TableName name, View view) {
        JsonNode old = fetch(name)
                .orElseThrow(() -> new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "View '" + name + "' not found"))
                .path("metadata");
        ObjectNode described = describe(view);
        ObjectNode request = Json.object().set("identifier", client.namespaces().identifier(name));
        request.putArray("requirements")
                .addObject()
                .put("type", "assert-view-uuid")
                .put("uuid", old.path("view-uuid").asText());
        ArrayNode updates = request.putArray("updates");
        ObjectNode version = (ObjectNode) described.path("versions").get(0);
        version.put("schema-id", useSchema(described.path("schemas").get(0), old, updates));
        int versionId = useVersion(version, old, updates);
        updates.addObject().put("action", "set-current-view-version").put("view-version-id", versionId);
        ArrayNode removals =
                updates.addObject().put("action", "remove-properties").putArray("removals");
        Json.strings(old, "properties").keySet().stream()
                .filter(key -> !described.path("properties").has(key))
                .forEach(removals::add);
        updates.addObject().put("action", "set-properties").set("updates", described.get("properties"));
        client.change(Call.to(Endpoint.REPLACE_VIEW, name).with(request));
    }

    /** A server adds nothing that the view has had before, so that must be named by its id. */
    private static int useSchema(JsonNode schema, JsonNode old, ArrayNode updates) {
        for (JsonNode known : old.path("schemas")) {
            if (known.path("fields").equals(schema.path("fields"))) {
                return Json.int32(known, "schema-id");
            }
        }
        updates.addObject().put("action", "add-schema").set("schema", schema);
        return LAST_ADDED;
    }

    private static int useVersion(JsonNode version, JsonNode old, ArrayNode updates) {
        for (JsonNode known : old.path("versions")) {
            if (VERSION_CONTENT.stream().allMatch(member -> known.path(member).equals(version.path(member)))) {
                return Json.int32(known, "version-id");
            }
        }
        updates.addObject().put("action", "add-view-version").set("view-version", version);
        return LAST_ADDED;
    }

    /** The metadata of a view that has only this version. */
    private ObjectNode describe(View view) {
        ObjectNode json = ViewMetadata.empty(environment.randomUuid());
        ViewMetadata.addVersion(json, view, "", environment.now().toEpochMilli());
        ViewMetadata.nestDefaultNamespace(json);
        return json;
    }
}
