package io.lakehouse.storage.hudi.timeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.MemoryInputFile;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a completed commit records: as JSON in version 6, and as an Avro file since. */
public record CommitMetadata(
        String operation, List<WriteStat> files, Set<GroupId> replaced, Map<String, String> extra) {
    public static final String SCHEMA = "schema";

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final ObjectMapper JSON = Json.newMapper();

    /** The table's Avro schema, which some commits leave out. */
    public Optional<String> schema() {
        return Optional.ofNullable(extra.get(SCHEMA)).filter(schema -> schema.contains("\"fields\""));
    }

    /** Whether it moves rows between files, and changes none. */
    public boolean onlyRearranges() {
        return Set.of("COMPACT", "LOG_COMPACT", "CLUSTER").contains(operation);
    }

    /** The schema with an id for each field, if the table tracks its columns by id. */
    public Optional<String> schemaWithIds() {
        return Optional.ofNullable(extra.get("latest_schema")).filter(schema -> !schema.isEmpty());
    }

    static CommitMetadata parse(String location, byte[] content) {
        JsonNode root = readTree(location, content);
        List<WriteStat> files = new ArrayList<>();
        for (Map.Entry<String, JsonNode> partition :
                root.path("partitionToWriteStats").properties()) {
            for (JsonNode stat : partition.getValue()) {
                if (stat.hasNonNull("path")) {
                    files.add(writeStat(partition.getKey(), stat));
                }
            }
        }
        Set<GroupId> replaced = new HashSet<>();
        for (Map.Entry<String, JsonNode> partition :
                root.path("partitionToReplaceFileIds").properties()) {
            partition.getValue().forEach(fileId -> replaced.add(new GroupId(partition.getKey(), fileId.asText())));
        }
        Map<String, String> extra = new HashMap<>();
        root.path("extraMetadata")
                .properties()
                .forEach(entry -> extra.put(entry.getKey(), entry.getValue().asText("")));
        // Every commit repeats the schema, and those of the whole active timeline are kept in memory.
        extra.replaceAll((key, value) -> value.intern());
        return new CommitMetadata(root.path("operationType").asText("UNKNOWN"), files, replaced, extra);
    }

    private static WriteStat writeStat(String partition, JsonNode stat) {
        return new WriteStat(
                new GroupId(partition, stat.path("fileId").asText()),
                Locations.name(stat.path("path").asText()),
                Optional.of(stat.path("prevCommit").asText("")).filter(time -> time.matches("\\d+")),
                stat.path("fileSizeInBytes").asLong(),
                stat.path("numWrites").asLong(),
                stat.path("numInserts").asLong(),
                stat.path("numUpdateWrites").asLong(),
                stat.path("numDeletes").asLong());
    }

    /** A JSON file, or the one record of an Avro file in the same form. */
    static JsonNode readTree(String location, byte[] content) {
        if (content.length == 0) {
            return NODES.objectNode();
        }
        if (content[0] != 'O') {
            try {
                return JSON.readTree(content);
            } catch (IOException e) {
                throw Damage.locate(Damage.of("it is neither JSON nor Avro", e), location);
            }
        }
        try (DataFileReader file = DataFiles.open(
                        FileFormat.AVRO, new MemoryInputFile(location, content), FieldMatching.byName());
                BatchReader rows = file.readAll(file.schema().fields())) {
            Batch batch = rows.next();
            if (batch == null) {
                throw Damage.locate(Damage.of("it holds no record"), location);
            }
            return toTree(DataType.struct(file.schema().fields()), batch.row(0));
        }
    }

    private static JsonNode toTree(DataType type, @Nullable Object value) {
        if (!(value instanceof List<?> parts)) {
            return value == null ? NODES.nullNode() : NODES.textNode(value.toString());
        }
        if (type.kind() == TypeKind.ARRAY) {
            return NODES.arrayNode()
                    .addAll(parts.stream()
                            .map(part -> toTree(type.childType(0), part))
                            .toList());
        }
        ObjectNode object = NODES.objectNode();
        for (int i = 0; i < parts.size(); i++) {
            if (type.kind() == TypeKind.MAP) {
                List<?> entry = (List<?>) parts.get(i);
                object.set(String.valueOf(entry.get(0)), toTree(type.childType(1), entry.get(1)));
            } else {
                object.set(type.children().get(i).name(), toTree(type.childType(i), parts.get(i)));
            }
        }
        return object;
    }
}
