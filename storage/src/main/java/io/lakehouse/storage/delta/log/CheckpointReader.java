package io.lakehouse.storage.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.LogPaths;
import io.lakehouse.storage.delta.schema.Bounds;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Vector;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads checkpoints of every kind into the actions that a commit would hold. */
record CheckpointReader(LogDirectory log) {
    private static final String TYPED_STATISTICS = "stats_parsed";
    private static final String TYPED_PARTITION = "partitionValues_parsed";

    /** The actions of a checkpoint's parts and of their sidecars. */
    List<Action> read(List<String> parts) {
        List<Action> actions = new ArrayList<>();
        parts.forEach(part -> actions.addAll(readFile(part)));
        sidecars(actions).forEach(sidecar -> actions.addAll(readFile(sidecar)));
        return actions;
    }

    List<String> sidecarsOf(String checkpoint) {
        return sidecars(readFile(checkpoint));
    }

    private List<String> sidecars(List<Action> actions) {
        return actions.stream()
                .filter(action -> action.is(Action.SIDECAR))
                .map(action -> LogPaths.resolve(log.sidecarDirectory(), Json.text(action.body(), "path")))
                .toList();
    }

    private List<Action> readFile(String location) {
        if (location.endsWith(".json")) {
            return log.readJson(location);
        }
        List<Action> actions = new ArrayList<>();
        try (DataFileReader file =
                DataFiles.open(FileFormat.PARQUET, log.store().open(location), FieldMatching.byName())) {
            List<Field> kinds = file.schema().fields().stream()
                    .filter(column -> column.type().kind() == TypeKind.STRUCT)
                    .map(CheckpointReader::withoutTypedPartition)
                    .toList();
            try (BatchReader batches = file.readAll(kinds)) {
                for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                    for (int i = 0; i < kinds.size(); i++) {
                        collect(kinds.get(i), batch.column(i), actions);
                    }
                }
            }
        }
        return actions;
    }

    private static Field withoutTypedPartition(Field kind) {
        return kind.withType(DataType.struct(kind.type().children().stream()
                .filter(member -> !member.name().equals(TYPED_PARTITION))
                .toList()));
    }

    private static void collect(Field kind, Vector column, List<Action> actions) {
        for (int row = 0; row < column.size(); row++) {
            if (toJson(kind.type(), column.value(row)) instanceof ObjectNode body && !body.isEmpty()) {
                JsonNode typed = body.remove(TYPED_STATISTICS);
                if (typed != null && !body.has("stats")) {
                    body.put("stats", typed.toString());
                }
                actions.add(new Action(kind.name(), body));
            }
        }
    }

    private static JsonNode toJson(DataType type, @Nullable Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value == null) {
            return nodes.nullNode();
        }
        return switch (type.kind()) {
            case STRUCT -> structToJson(type, (List<?>) value);
            case MAP -> mapToJson(type, (List<?>) value);
            case ARRAY -> Json.arrayOf((List<?>) value, element -> toJson(type.childType(0), element));
            case BOOLEAN -> nodes.booleanNode((Boolean) value);
            case VARCHAR -> nodes.textNode((String) value);
            default -> Bounds.write(type, value, RoundingMode.FLOOR).orElse(nodes.nullNode());
        };
    }

    private static ObjectNode structToJson(DataType type, List<?> members) {
        ObjectNode object = Json.object();
        for (int i = 0; i < members.size(); i++) {
            JsonNode member = toJson(type.childType(i), members.get(i));
            if (!member.isNull()) {
                object.set(type.children().get(i).name(), member);
            }
        }
        return object;
    }

    private static ObjectNode mapToJson(DataType type, List<?> entries) {
        ObjectNode object = Json.object();
        for (Object entry : entries) {
            List<?> pair = (List<?>) entry;
            object.set(String.valueOf(pair.get(0)), toJson(type.childType(1), pair.get(1)));
        }
        return object;
    }
}
