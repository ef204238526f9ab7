package io.lakehouse.storage.hudi.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.hudi.config.StoredNames;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Schema;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that columns have had in a table with {@code hoodie.schema.on.read.enable}. Its files hold no ids. Commits
 * record a schema with ids instead, and the newest file in {@code .hoodie/.schema} lists all those schemas, each with
 * the instant from which it held.
 */
final class SchemaHistory implements StoredNames {
    private static final ObjectMapper JSON = Json.newMapper();
    private static final Pattern HISTORY_FILE = Pattern.compile("(\\d+)(_\\d+)?\\.schemacommit");

    /** No Avro field has this name. */
    private static final String ABSENT = "";

    private final TablePlace place;
    private final Timeline timeline;

    /** Hudi's id for each of our ids. */
    private final Map<Integer, Integer> storedIds = new HashMap<>();

    private final Map<String, FieldMatching> byInstant = new ConcurrentHashMap<>();
    private @Nullable NavigableMap<Long, JsonNode> versions;

    /** {@code schemaWithIds} has the same fields as {@code schema}. */
    SchemaHistory(TablePlace place, Timeline timeline, Schema schema, String schemaWithIds) {
        this.place = place;
        this.timeline = timeline;
        pair(DataType.struct(schema.fields()), parse(schemaWithIds));
    }

    private void pair(DataType type, JsonNode stored) {
        switch (type.kind()) {
            case ARRAY -> pair(type.childType(0), stored.path("element"));
            case MAP -> pair(type.childType(1), stored.path("value"));
            case STRUCT -> {
                Schema members = new Schema(type.children());
                for (JsonNode field : stored.path("fields")) {
                    int position = members.indexOf(field.path("name").asText());
                    if (position >= 0) {
                        storedIds.put(
                                members.field(position).id(), field.path("id").asInt());
                        pair(type.childType(position), field.path("type"));
                    }
                }
            }
            default -> {}
        }
    }

    @Override
    public FieldMatching at(String instant) {
        return byInstant.computeIfAbsent(instant, time -> {
            Map<Integer, String> names = new HashMap<>();
            collectNames(schemaAt(time), names);
            Map<Integer, List<String>> byOurId = new HashMap<>();
            storedIds.forEach((ours, stored) -> byOurId.put(ours, List.of(names.getOrDefault(stored, ABSENT))));
            return FieldMatching.byName(byOurId);
        });
    }

    private static void collectNames(JsonNode node, Map<Integer, String> names) {
        if (node.has("id") && node.has("name")) {
            names.put(node.path("id").asInt(), node.path("name").asText());
        }
        node.forEach(child -> collectNames(child, names));
    }

    /** A compaction may write with a later schema than its instant has, so the commit's own word comes first. */
    private JsonNode schemaAt(String instant) {
        Stream<Action> commits =
                (timeline.isActive(instant) ? timeline.commits() : timeline.archivedCommits()).stream();
        return commits.filter(commit -> commit.time().equals(instant))
                .findFirst()
                .flatMap(timeline::findMetadata)
                .flatMap(CommitMetadata::schemaWithIds)
                .map(this::parse)
                .orElseGet(() -> {
                    Map.Entry<Long, JsonNode> version = versions().floorEntry(Long.valueOf(instant));
                    return (version == null ? versions().firstEntry() : version).getValue();
                });
    }

    private synchronized NavigableMap<Long, JsonNode> versions() {
        if (versions == null) {
            String directory = Locations.child(place.location(), TableConfig.DIRECTORY + "/.schema");
            NavigableMap<Long, JsonNode> found = new TreeMap<>();
            place.store().list(directory).files().stream()
                    .filter(this::isCommittedHistory)
                    .max(Comparator.comparing(StoredObject::name))
                    .ifPresent(file -> parse(new String(place.store().readAll(file), UTF_8))
                            .path("schemas")
                            .forEach(schema ->
                                    found.put(schema.path("version_id").asLong(), schema)));
            if (found.isEmpty()) {
                throw Damage.locate(Damage.of("it lacks the earlier schemas of " + place.name()), directory);
            }
            versions = found;
        }
        return versions;
    }

    private boolean isCommittedHistory(StoredObject file) {
        Matcher name = HISTORY_FILE.matcher(file.name());
        return name.matches() && timeline.isCommitted(name.group(1));
    }

    private JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw Damage.of("a schema of " + place.name() + " is not JSON", e);
        }
    }
}
