package io.lakehouse.storage.hudi.commit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.TablePlace;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hudi's own index of a table, in {@code .hoodie/metadata}. Its readers trust it over the directory, so a commit that
 * it does not know is invisible to them. We drop it before changing any file, and Hudi's next write builds it again.
 */
public final class MetadataTable {
    private static final List<String> SETTINGS =
            List.of("hoodie.table.metadata.partitions", "hoodie.table.metadata.partitions.inflight");
    private static final Set<String> BUILT_BY_DEFAULT = Set.of("files", "column_stats", "partition_stats");

    private static final String DEFINITIONS = TableConfig.DIRECTORY + "/.index_defs/index.json";
    private static final ObjectMapper JSON = Json.newMapper();

    private MetadataTable() {}

    /** The indexes that somebody asked for, and that Hudi would not build again by itself. */
    public static List<String> chosenIndexes(TableConfig config) {
        return partitions(config)
                .filter(partition -> !BUILT_BY_DEFAULT.contains(partition))
                .toList();
    }

    private static Stream<String> partitions(TableConfig config) {
        return SETTINGS.stream().flatMap(setting -> config.list(setting).stream());
    }

    /** Call it under the table's lock, with settings read under that lock. */
    public static void drop(TablePlace place, TableConfig config) {
        ObjectStore store = place.store();
        if (partitions(config).findAny().isPresent()) {
            Map<String, String> settings = new HashMap<>(config.properties());
            SETTINGS.forEach(setting -> settings.put(setting, ""));
            replace(store, Locations.child(place.location(), TableConfig.FILE), new TableConfig(settings).toBytes());
            forget(store, Locations.child(place.location(), DEFINITIONS), chosenIndexes(config));
        }

        String directory = Locations.child(place.location(), TableConfig.DIRECTORY + "/metadata");
        if (store.isDirectory(directory)) {
            store.deleteDirectory(directory);
        }
    }

    /** Hudi would try to build a secondary index again from its definition, but without the record index beneath it. */
    private static void forget(ObjectStore store, String location, List<String> indexes) {
        if (indexes.isEmpty() || store.stat(location).isEmpty()) {
            return;
        }
        try {
            JsonNode root = JSON.readTree(store.readAll(location));
            if (root.path("indexDefinitions") instanceof ObjectNode definitions) {
                definitions.remove(indexes);
                replace(store, location, JSON.writeValueAsBytes(root));
            }
        } catch (IOException e) {
            throw Damage.locate(Damage.of("it is not JSON", e), location);
        }
    }

    /** Hadoop would reject the new content for not matching its checksum of the old. */
    private static void replace(ObjectStore store, String location, byte[] content) {
        int name = location.lastIndexOf('/') + 1;
        store.delete(location.substring(0, name) + "." + location.substring(name) + ".crc");
        store.replace(location, content);
    }
}
