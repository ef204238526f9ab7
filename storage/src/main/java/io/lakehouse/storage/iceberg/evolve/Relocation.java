package io.lakehouse.storage.iceberg.evolve;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.iceberg.deletes.DeleteReader;
import io.lakehouse.storage.iceberg.deletes.PositionDeleteFiles;
import io.lakehouse.storage.iceberg.deletes.PuffinWriter;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.FileContent;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.manifest.ManifestLists;
import io.lakehouse.storage.iceberg.manifest.ManifestWriter;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.iceberg.store.TableState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rewrites every snapshot of a moved table to name its files where they now lie. Data files and equality deletes stay
 * as they are. Manifests, their lists and position deletes hold paths, so new ones are written and the old ones are
 * left for VACUUM.
 */
final class Relocation {
    private final TableState table;
    private final OutputFiles files;
    private final Map<String, List<ManifestFile>> rewrittenManifests = new HashMap<>();
    private final Map<String, ContentFile> rewrittenDeletes = new HashMap<>();

    Relocation(TableState table, OutputFiles files) {
        this.table = table;
        this.files = files;
    }

    /** Puts files where the table lies, even if its metadata still names another place. */
    static OutputFiles outputFiles(TableState table) {
        return (table.files().hasMoved() ? table.with(List.of(update(table, List.of()))) : table).newOutputFiles();
    }

    private static MetadataUpdate update(TableState table, List<SnapshotEntry> snapshots) {
        return new MetadataUpdate.Relocate(table.place().location(), snapshots, table.files()::resolve);
    }

    MetadataUpdate rewrite() {
        return update(
                table,
                table.metadata().snapshots().values().stream()
                        .map(this::rewriteUnlessLost)
                        .toList());
    }

    /** A copy may leave out old snapshots' files. Such a snapshot stays unreadable, and does not hold up the rest. */
    private SnapshotEntry rewriteUnlessLost(SnapshotEntry snapshot) {
        String list = snapshot.manifestList();
        boolean isHead = table.metadata().refs().values().stream().anyMatch(ref -> ref.snapshotId() == snapshot.id());
        if (list != null
                && !isHead
                && table.place().store().stat(newPlace(list)).isEmpty()) {
            return snapshot.withManifestList(newPlace(list));
        }
        return rewrite(snapshot);
    }

    private SnapshotEntry rewrite(SnapshotEntry snapshot) {
        TableSchema schema = table.metadata().schemaOf(snapshot);
        Manifests reader = table.manifests(schema);
        List<ManifestFile> manifests = new ArrayList<>();
        for (ManifestFile manifest : reader.of(snapshot)) {
            // Snapshots may share a manifest and give it different row ids, so its copy must not fix them.
            List<ManifestFile> copies = rewrittenManifests.computeIfAbsent(
                    manifest.path(), path -> rewrite(manifest.withFirstRowId(null), reader, schema));
            copies.forEach(copy -> manifests.add(copy.withFirstRowId(manifest.firstRowId())));
        }
        ManifestWriter writer = writer(schema, snapshot.id(), snapshot.sequenceNumber());
        return snapshot.withManifestList(
                ManifestLists.write(writer, snapshot.parentId(), snapshot.firstRowId(), manifests));
    }

    /** One manifest, or none if it was empty. */
    private List<ManifestFile> rewrite(ManifestFile manifest, Manifests reader, TableSchema schema) {
        List<ManifestEntry> entries = reader.entries(manifest);
        DeleteReader deletes = table.deleteReader(schema);
        rewriteVectors(reader.liveEntries(manifest).map(ManifestEntry::file).toList(), deletes);
        List<ManifestEntry> moved = new ArrayList<>();
        for (ManifestEntry entry : entries) {
            ContentFile file = entry.file();
            if (entry.isLive() && file.content() == FileContent.POSITION_DELETES) {
                rewrittenDeletes.computeIfAbsent(
                        file.identity(),
                        unused -> rewritePositionDeletes(file, reader.spec(manifest.specId()), deletes));
            }
            moved.add(entry.withFile(
                    rewrittenDeletes.getOrDefault(file.identity(), file.withPath(newPlace(file.path())))));
        }
        ManifestWriter writer = writer(schema, manifest.addedSnapshotId(), manifest.sequenceNumber());
        return moved.isEmpty() ? List.of() : List.of(writer.writeWhole(moved));
    }

    private void rewriteVectors(List<ContentFile> candidates, DeleteReader deletes) {
        List<ContentFile> vectors = candidates.stream()
                .filter(file -> file.isDeletionVector() && !rewrittenDeletes.containsKey(file.identity()))
                .toList();
        if (vectors.isEmpty()) {
            return;
        }
        try (PuffinWriter puffin = new PuffinWriter(files)) {
            for (ContentFile vector : vectors) {
                deletes.positions(vector)
                        .forEach(
                                (dataFile, positions) -> puffin.add(newPlace(dataFile), vector.partition(), positions));
            }
            List<ContentFile> written = puffin.finish();
            for (int i = 0; i < vectors.size(); i++) {
                rewrittenDeletes.put(vectors.get(i).identity(), written.get(i));
            }
        }
    }

    private ContentFile rewritePositionDeletes(ContentFile file, BoundSpec spec, DeleteReader deletes) {
        Map<String, PositionSet> moved = new HashMap<>();
        deletes.positions(file)
                .forEach((dataFile, positions) -> moved.merge(newPlace(dataFile), positions, PositionSet::union));
        return moved.isEmpty()
                ? file.withPath(newPlace(file.path()))
                : PositionDeleteFiles.write(files, spec, file.partition(), moved);
    }

    private ManifestWriter writer(TableSchema schema, long snapshotId, long sequenceNumber) {
        return new ManifestWriter(table.metadata(), schema, files, snapshotId, sequenceNumber);
    }

    private String newPlace(String path) {
        return table.files().resolve(path);
    }
}
