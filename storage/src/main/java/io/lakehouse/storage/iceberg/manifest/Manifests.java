package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.avro.AvroContainer;
import io.lakehouse.storage.iceberg.location.FileCache;
import io.lakehouse.storage.iceberg.location.TableFiles;
import io.lakehouse.storage.iceberg.metadata.Definitions;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.work.WorkContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a table's manifest lists and manifests through the {@link FileCache}. Thread-safe. */
public final class Manifests {
    /** The objects that describe one file or manifest, besides its path and metrics. */
    private static final int ENTRY_BYTES = 480;

    private final TableFiles files;
    private final Definitions definitions;
    private final TableSchema schema;
    private final boolean remembers;
    private final Map<Integer, BoundSpec> specs = new ConcurrentHashMap<>();

    /** Partition values will have the types that the schema gives them. */
    public Manifests(TableFiles files, Definitions definitions, TableSchema schema) {
        this(files, definitions, schema, true);
    }

    private Manifests(TableFiles files, Definitions definitions, TableSchema schema, boolean remembers) {
        this.remembers = remembers;
        this.files = files;
        this.definitions = definitions;
        this.schema = schema;
    }

    /** For a walk through all of a table's history, which would fill the cache with what no query needs. */
    public Manifests withoutRemembering() {
        return new Manifests(files, definitions, schema, false);
    }

    private <V> V read(FileCache.Key<V> key, Supplier<V> loader) {
        return remembers ? FileCache.get(key, loader) : FileCache.find(key).orElseGet(loader);
    }

    /** Gives the locations of a snapshot's list, manifests and files, as far as the cache tells them. */
    public void forEachKnownFile(SnapshotEntry snapshot, Consumer<String> action) {
        if (snapshot.manifestList() == null) {
            return;
        }
        String list = files.resolve(snapshot.manifestList());
        action.accept(list);
        for (ManifestFile manifest : FileCache.find(new ListKey(list)).orElse(List.of())) {
            EntriesKey key = keyOf(manifest, files.resolve(manifest.path()));
            action.accept(key.location());
            FileCache.find(key).orElse(List.of()).stream()
                    .filter(ManifestEntry::isLive)
                    .forEach(entry -> action.accept(files.resolve(entry.file().path())));
        }
    }

    public BoundSpec spec(int specId) {
        return specs.computeIfAbsent(specId, id -> definitions.bind(id, schema));
    }

    public List<ManifestFile> of(SnapshotEntry snapshot) {
        String list = snapshot.manifestList();
        if (list == null) {
            return snapshot.manifests().stream()
                    .map(path -> files.parse(path, content -> describe(path, content, snapshot)))
                    .toList();
        }
        return read(
                new ListKey(files.resolveForCache(list)),
                () -> files.parse(list, content -> readList(content, snapshot)));
    }

    /** A list that was cut off right after its header is still valid Avro, and would make the table look empty. */
    private List<ManifestFile> readList(byte[] content, SnapshotEntry snapshot) {
        List<ManifestFile> manifests = ManifestLists.read(content, snapshot.id());
        if (manifests.isEmpty()
                && snapshot.count("added-data-files").orElse(0)
                                + snapshot.count("total-data-files").orElse(0)
                        > 0) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "it is empty, but its snapshot has data files");
        }
        manifests.forEach(manifest -> definitions.spec(manifest.specId()));
        return manifests;
    }

    /** What a list would say of a manifest that an old snapshot names directly. */
    private static ManifestFile describe(String path, byte[] content, SnapshotEntry snapshot) {
        String specId = new AvroContainer(content).metadata().getOrDefault("partition-spec-id", "0");
        if (!specId.matches("\\d{1,9}")) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "'" + specId + "' is not the id of a partition spec");
        }
        return new ManifestFile(
                path, content.length, Integer.parseInt(specId), false, 0, 0, snapshot.id(), null, List.of(), null);
    }

    /** Every entry, the deleted ones too. */
    public List<ManifestEntry> entries(ManifestFile manifest) {
        BoundSpec spec = spec(manifest.specId());
        return read(
                keyOf(manifest),
                () -> files.parse(manifest.path(), content -> ManifestReader.read(content, manifest, spec)));
    }

    /** Reads remote manifests side by side, so that {@link #entries} finds them in the cache. */
    public void prefetch(List<ManifestFile> manifests) {
        WorkContext readers = files.readers();
        if (readers.threads() > 1) {
            readers.forEach(
                    manifests.stream()
                            .filter(manifest -> !FileCache.holds(keyOf(manifest)))
                            .toList(),
                    this::entries);
        }
    }

    private EntriesKey keyOf(ManifestFile manifest) {
        return keyOf(manifest, files.resolveForCache(manifest.path()));
    }

    private EntriesKey keyOf(ManifestFile manifest, String location) {
        return new EntriesKey(
                location,
                manifest.sequenceNumber(),
                manifest.addedSnapshotId(),
                manifest.firstRowId(),
                spec(manifest.specId()));
    }

    public Stream<ManifestEntry> liveEntries(ManifestFile manifest) {
        return manifest.mayHaveLiveFiles() ? entries(manifest).stream().filter(ManifestEntry::isLive) : Stream.empty();
    }

    /** The counts, from the manifest itself if its list lacks them. */
    public EntryCounts counts(ManifestFile manifest) {
        EntryCounts counts = manifest.counts();
        return counts != null ? counts : EntryCounts.of(entries(manifest));
    }

    private record ListKey(String location) implements FileCache.Key<List<ManifestFile>> {
        @Override
        public long sizeOf(List<ManifestFile> manifests) {
            return (long) manifests.size() * (ENTRY_BYTES + location.length());
        }
    }

    private record EntriesKey(
            String location,
            long sequenceNumber,
            long snapshotId,
            @Nullable Long firstRowId,
            BoundSpec spec) implements FileCache.Key<List<ManifestEntry>> {
        /** A path is held twice: as a string, and in the block that the metrics point into. */
        @Override
        public long sizeOf(List<ManifestEntry> entries) {
            return entries.stream()
                    .map(ManifestEntry::file)
                    .mapToLong(file -> ENTRY_BYTES
                            + 2L * file.path().length()
                            + file.metrics().encodedLength())
                    .sum();
        }
    }
}
