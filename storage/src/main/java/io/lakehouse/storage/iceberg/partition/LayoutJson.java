package io.lakehouse.storage.iceberg.partition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.json.Json;
import java.util.ArrayList;
import java.util.List;

/** The JSON forms of partition specs and sort orders. */
public final class LayoutJson {
    private LayoutJson() {}

    public static PartitionSpec readSpec(JsonNode json) {
        return readSpec(Json.int32(json, "spec-id"), Json.member(json, "fields"));
    }

    /** Version 1 may leave out the fields' ids, which then count up from the first. */
    public static PartitionSpec readSpec(int specId, JsonNode fieldsJson) {
        List<SpecField> fields = new ArrayList<>();
        for (JsonNode field : fieldsJson) {
            fields.add(new SpecField(
                    Json.int32(field, "field-id", PartitionSpec.FIRST_FIELD_ID + fields.size()),
                    Json.text(field, "name"),
                    Transform.parse(Json.text(field, "transform")),
                    readSources(field)));
        }
        return new PartitionSpec(specId, fields);
    }

    public static ObjectNode writeSpec(PartitionSpec spec) {
        return Json.object().put("spec-id", spec.id()).set("fields", writeSpecFields(spec));
    }

    public static ArrayNode writeSpecFields(PartitionSpec spec) {
        return Json.arrayOf(
                spec.fields(),
                field -> writeTerm(field.transform(), field.sourceIds())
                        .put("name", field.name())
                        .put("field-id", field.id()));
    }

    public static SortOrder readOrder(JsonNode json) {
        return new SortOrder(Json.int32(json, "order-id"), Json.list(json, "fields", LayoutJson::readKey));
    }

    private static SortOrder.Key readKey(JsonNode json) {
        return new SortOrder.Key(
                Transform.parse(Json.text(json, "transform")),
                readSources(json),
                Json.text(json, "direction").equalsIgnoreCase("desc"),
                Json.text(json, "null-order").equalsIgnoreCase("nulls-first"));
    }

    public static ObjectNode writeOrder(SortOrder order) {
        return Json.object()
                .put("order-id", order.id())
                .set("fields", Json.arrayOf(order.keys(), LayoutJson::writeKey));
    }

    private static ObjectNode writeKey(SortOrder.Key key) {
        return writeTerm(key.transform(), key.sourceIds())
                .put("direction", key.descending() ? "desc" : "asc")
                .put("null-order", key.nullsFirst() ? "nulls-first" : "nulls-last");
    }

    private static List<Integer> readSources(JsonNode json) {
        List<Integer> several = Json.ints(json, "source-ids");
        if (several.size() > 1 && Transform.parse(Json.text(json, "transform")).isKnown()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "the transform " + json.get("transform") + " takes only one column");
        }
        return several.isEmpty() ? List.of(Json.int32(json, "source-id")) : several;
    }

    private static ObjectNode writeTerm(Transform transform, List<Integer> sourceIds) {
        ObjectNode json = Json.object().put("transform", transform.toString());
        return sourceIds.size() == 1
                ? json.put("source-id", sourceIds.get(0))
                : json.set("source-ids", Json.arrayOfInts(sourceIds));
    }
}
