package io.lakehouse.storage.hudi.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.hudi.config.ParquetLayout;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Moves instants to the archive of version 8: a Parquet file {@code <first>_<last>_0.parquet} with a row for each, a
 * {@code manifest_<n>} that lists all such files, and {@code _version_}, which holds that number.
 */
final class Archiver {
    private static final Schema SCHEMA = Schema.of(
                    Archive.TIME,
                    Archive.COMPLETION,
                    Archive.KIND,
                    Archive.METADATA,
                    Field.of("plan", DataType.VARBINARY),
                    Field.of("version", DataType.INTEGER).required())
            .withFreshIds();

    private static final int ROW_VERSION = 1;
    private static final String MANIFEST = "manifest_";
    private static final int MANIFESTS_KEPT = 3;

    private final ObjectStore store;
    private final Archive archive;

    Archiver(ObjectStore store, Archive archive) {
        this.store = store;
        this.archive = archive;
    }

    /** Takes every state of some instants, and leaves the pending instants alone. It can be run again after a crash. */
    void move(List<Action> states) {
        Map<String, List<Action>> byTime = states.stream()
                .sorted(Comparator.comparing(Action::isCompleted))
                .collect(Collectors.groupingBy(Action::time, TreeMap::new, Collectors.toList()));
        byTime.values().removeIf(instant -> !last(instant).isCompleted());
        if (byTime.isEmpty()) {
            return;
        }
        add(byTime.values());
        // An instant without its completed file would look pending, and be rolled back.
        String directory = Locations.parent(states.get(0).file().location());
        store.deleteAll(byTime.values().stream()
                .flatMap(List::stream)
                .filter(state -> !state.isCompleted())
                .map(state -> state.file().location())
                .toList());
        // Oldest first, even across a loss of power, since only what precedes the first active instant counts as
        // archived.
        for (List<Action> instant : byTime.values()) {
            store.syncDirectory(directory);
            instant.stream()
                    .filter(Action::isCompleted)
                    .forEach(state -> store.delete(state.file().location()));
        }
    }

    private void add(Collection<List<Action>> instants) {
        List<Integer> versions = store.list(archive.directory()).files().stream()
                .map(StoredObject::name)
                .filter(name -> name.matches(MANIFEST + "\\d{1,9}"))
                .map(name -> Integer.valueOf(name.substring(MANIFEST.length())))
                .sorted()
                .toList();
        int version = versions.isEmpty() ? 0 : last(versions);
        Map<String, Long> files = version == 0 ? new TreeMap<>() : readManifest(version);
        Map<String, Action> known = archive.read();
        List<List<Action>> added = instants.stream()
                .filter(instant -> {
                    Action archived = known.get(last(instant).time());
                    return archived == null
                            || !files.containsKey(archived.file().name());
                })
                .toList();
        if (!added.isEmpty()) {
            String name = last(added.get(0)).time() + "_" + last(last(added)).time() + "_0.parquet";
            files.put(name, writeRows(name, added));
            writeManifest(++version, files);
        }
        // Hudi lists the manifests while this file is missing. Deleting it takes Hadoop's checksum of it away too.
        store.delete(at("_version_"));
        store.replace(at("_version_"), Integer.toString(version).getBytes(UTF_8));
        versions.stream()
                .limit(Math.max(0, versions.size() + 1 - MANIFESTS_KEPT))
                .forEach(old -> store.delete(at(MANIFEST + old)));
    }

    /** Returns the file's length. */
    private long writeRows(String name, List<List<Action>> instants) {
        try (DataFileWriter file = DataFiles.create(store.createReplacing(at(name)), SCHEMA, ParquetLayout.OPTIONS)) {
            for (List<Action> states : instants) {
                Action completed = last(states);
                Bytes plan = states.stream()
                        .filter(state -> state.file().name().endsWith(".requested"))
                        .findFirst()
                        .flatMap(this::content)
                        .orElse(null);
                List<@Nullable Object> row = Arrays.asList(
                        completed.time(),
                        completed.lastTime(),
                        completed.kind(),
                        content(completed).orElse(null),
                        plan,
                        ROW_VERSION);
                file.write(Batch.ofRows(SCHEMA.types(), List.of(row)));
            }
            return file.finish().length();
        }
    }

    private Optional<Bytes> content(Action state) {
        return state.file().length() == 0
                ? Optional.empty()
                : Optional.of(new Bytes(store.readAll(state.file().location())));
    }

    private Map<String, Long> readManifest(int version) {
        String location = at(MANIFEST + version);
        Map<String, Long> files = new TreeMap<>();
        for (JsonNode file :
                CommitMetadata.readTree(location, store.readAll(location)).path("files")) {
            files.put(file.path("fileName").asText(), file.path("fileLen").asLong());
        }
        return files;
    }

    private void writeManifest(int version, Map<String, Long> files) {
        ObjectNode manifest = JsonNodeFactory.instance.objectNode();
        ArrayNode entries = manifest.putArray("files");
        files.forEach(
                (name, length) -> entries.addObject().put("fileName", name).put("fileLen", length));
        if (!store.putIfAbsent(at(MANIFEST + version), manifest.toString().getBytes(UTF_8))) {
            throw new LakehouseException(
                    ErrorCode.COMMIT_CONFLICT, "Another writer is adding to " + archive.directory());
        }
    }

    private String at(String name) {
        return Locations.child(archive.directory(), name);
    }

    private static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }
}
