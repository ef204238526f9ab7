package io.lakehouse.storage.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lakehouse.storage.delta.action.JsonLines;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A table's columns, with what Delta notes about each.
 *
 * <p>With column mapping, columns and members of structs have the ids that the table gives them. All other ids are
 * synthetic, and hold for one version only.
 *
 * @param annotations by id, the {@code metadata} object of each column and member of a struct
 */
public record DeltaSchema(Schema columns, Map<Integer, ObjectNode> annotations, boolean isMapped) {
    public static final String COLUMN_ID = "delta.columnMapping.id";
    public static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
    public static final String TYPE_CHANGES = "delta.typeChanges";

    public DeltaSchema {
        annotations = Map.copyOf(annotations);
    }

    public static DeltaSchema parse(String schemaString, boolean isMapped) {
        return new SchemaReader(isMapped).read(JsonLines.parseEmbedded(schemaString));
    }

    /** A missing node if the field has no such annotation. */
    public JsonNode annotation(Field field, String key) {
        ObjectNode all = annotations.get(field.id());
        return all == null ? MissingNode.getInstance() : all.path(key);
    }

    /** This schema with more annotations on one column or member of a struct. */
    public DeltaSchema annotated(Field field, ObjectNode more) {
        Map<Integer, ObjectNode> all = new HashMap<>(annotations);
        all.put(
                field.id(),
                annotations.getOrDefault(field.id(), Json.object()).deepCopy().setAll(more));
        return new DeltaSchema(columns, all, isMapped);
    }

    /** The name in data files, statistics and partition values. */
    public String physicalName(Field field) {
        return isMapped ? annotation(field, PHYSICAL_NAME).asText(field.name()) : field.name();
    }

    /** Every field at every depth, parents first. */
    public List<Field> allFields() {
        return flatten(columns.fields()).toList();
    }

    private static Stream<Field> flatten(List<Field> fields) {
        return fields.stream()
                .flatMap(field ->
                        Stream.concat(Stream.of(field), flatten(field.type().children())));
    }

    /**
     * The field as data files declare it. Only the ids that the table itself gives reach the files of a mapped table.
     */
    public Field physical(Field field) {
        List<Field> children =
                field.type().children().stream().map(this::physical).toList();
        int id = isMapped && !annotations.containsKey(field.id()) ? Field.NO_ID : field.id();
        return Field.of(id, physicalName(field), field.type().withChildren(children))
                .withNullable(field.nullable());
    }

    public JsonNode toJson() {
        return toJson(DataType.struct(columns.fields()));
    }

    private JsonNode toJson(DataType type) {
        List<Field> children = type.children();
        ObjectNode json = Json.object();
        switch (type.kind()) {
            case STRUCT -> json.put("type", "struct").set("fields", Json.arrayOf(children, this::memberToJson));
            case ARRAY -> {
                json.put("type", "array").set("elementType", toJson(type.childType(0)));
                json.put("containsNull", children.get(0).nullable());
            }
            case MAP -> {
                json.put("type", "map").set("keyType", toJson(type.childType(0)));
                json.set("valueType", toJson(type.childType(1)));
                json.put("valueContainsNull", children.get(1).nullable());
            }
            default -> {
                return new TextNode(TypeNames.of(type));
            }
        }
        return json;
    }

    private JsonNode memberToJson(Field field) {
        ObjectNode metadata =
                annotations.getOrDefault(field.id(), Json.object()).deepCopy();
        if (field.comment() == null) {
            metadata.remove("comment");
        } else {
            metadata.put("comment", field.comment());
        }
        ObjectNode json = Json.object().put("name", field.name()).set("type", toJson(field.type()));
        return json.put("nullable", field.nullable()).set("metadata", metadata);
    }
}
