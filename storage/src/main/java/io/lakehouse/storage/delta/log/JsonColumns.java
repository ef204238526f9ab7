package io.lakehouse.storage.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.delta.schema.LogValues;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the JSON of actions into typed values without losing a member. */
final class JsonColumns {
    private JsonColumns() {}

    /** The type, grown by whatever members the value has and it lacks. {@code NULL} is a type not yet known. */
    static DataType covering(DataType type, JsonNode value) {
        if (value.isNull() || (value.isContainerNode() && value.isEmpty())) {
            return type;
        }
        return switch (type.kind()) {
            case NULL -> covering(outermostType(value), value);
            case STRUCT -> coveringMembers(type, value);
            case ARRAY -> {
                DataType element = type.childType(0);
                for (JsonNode item : value) {
                    element = covering(element, item);
                }
                yield DataType.array(element);
            }
            default -> type;
        };
    }

    private static DataType coveringMembers(DataType type, JsonNode object) {
        Map<String, DataType> members = new LinkedHashMap<>();
        type.children().forEach(member -> members.put(member.name(), member.type()));
        object.forEachEntry((name, value) ->
                members.put(name, covering(members.getOrDefault(name, DataType.NULL), value)));
        List<Field> fields = members.entrySet().stream()
                .filter(member -> member.getValue().kind() != TypeKind.NULL)
                .map(member -> Field.of(member.getKey(), member.getValue()))
                .toList();
        return fields.isEmpty() ? DataType.NULL : DataType.struct(fields);
    }

    private static DataType outermostType(JsonNode value) {
        return switch (value.getNodeType()) {
            case OBJECT -> DataType.struct(List.of());
            case ARRAY -> DataType.array(DataType.NULL);
            case BOOLEAN -> DataType.BOOLEAN;
            case NUMBER -> value.isIntegralNumber() ? DataType.BIGINT : DataType.DOUBLE;
            default -> DataType.VARCHAR;
        };
    }

    /** The boxed members of a struct. Fails if one does not have its type. */
    static List<@Nullable Object> members(DataType struct, JsonNode object) {
        List<@Nullable Object> members = new ArrayList<>();
        struct.children().forEach(member -> members.add(box(member.type(), object.path(member.name()))));
        return members;
    }

    private static @Nullable Object box(DataType type, JsonNode value) {
        if (value.isNull() || value.isMissingNode()) {
            return null;
        }
        if (type.kind().isNested() != value.isContainerNode() || (type.kind() == TypeKind.ARRAY) != value.isArray()) {
            throw Json.corrupt(value + " is not a value of type " + type);
        }
        List<@Nullable Object> parts = new ArrayList<>();
        switch (type.kind()) {
            case STRUCT -> parts.addAll(members(type, value));
            case ARRAY -> value.forEach(element -> parts.add(box(type.childType(0), element)));
            case MAP ->
                value.forEachEntry((key, entry) -> parts.add(Arrays.asList(key, box(type.childType(1), entry))));
            default -> {
                return LogValues.parse(type, value.asText());
            }
        }
        return parts;
    }
}
