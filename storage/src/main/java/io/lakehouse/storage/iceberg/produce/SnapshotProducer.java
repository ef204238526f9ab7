package io.lakehouse.storage.iceberg.produce;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.manifest.ManifestLists;
import io.lakehouse.storage.iceberg.manifest.ManifestWriter;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Operation;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds the snapshot that follows another on a branch, and writes its manifests and its manifest list. */
public final class SnapshotProducer {
    private final IcebergSnapshot parent;
    private final TableMetadata metadata;
    private final ManifestWriter writer;
    private final List<ContentFile> added = new ArrayList<>();
    private final Map<String, ContentFile> removed = new HashMap<>();
    private final Map<String, String> notes = new LinkedHashMap<>();
    private final long lowestRowId;
    private boolean reorganizes;

    /** The parent has no entry if the new snapshot starts a history. */
    public SnapshotProducer(IcebergSnapshot parent, OutputFiles files) {
        this(parent, files, 0, 0);
    }

    /** For a snapshot whose files store row ids and sequence numbers of another table, all below these. */
    public SnapshotProducer(IcebergSnapshot parent, OutputFiles files, long lowestRowId, long lowestSequenceNumber) {
        this.lowestRowId = lowestRowId;
        this.parent = parent;
        metadata = parent.table().metadata();
        long sequenceNumber =
                metadata.formatVersion() > 1 ? Math.max(lowestSequenceNumber, metadata.lastSequenceNumber() + 1) : 0;
        writer = new ManifestWriter(metadata, parent.tableSchema(), files, unusedSnapshotId(), sequenceNumber);
    }

    private long unusedSnapshotId() {
        long id = parent.table().environment().randomLong() & Long.MAX_VALUE;
        return id == 0 || metadata.snapshots().containsKey(id) ? unusedSnapshotId() : id;
    }

    public void add(ContentFile file) {
        added.add(file);
    }

    /** The file must be live in the parent. */
    public void remove(ContentFile file) {
        removed.put(file.identity(), file);
    }

    /** Adds an entry to the snapshot's summary. */
    public void note(String key, String value) {
        notes.put(key, value);
    }

    /** Has all small manifests merged and ordered by partition, not just those that are cheap to merge. */
    public void reorganizeManifests() {
        reorganizes = true;
    }

    /** Whether {@link #reorganizeManifests} alone would change anything. */
    public boolean hasScatteredManifests() {
        List<ManifestDraft> drafts = parent.manifestFiles().stream()
                .map(manifest -> ManifestDraft.of(manifest, parent.manifests()))
                .toList();
        return new ManifestMerger(metadata, parent.manifests()).mergeAll(drafts).size() < drafts.size();
    }

    /** Writes the files, and gives the updates that add the snapshot and move the branch to it. */
    public List<MetadataUpdate> produce(Operation operation, String branch) {
        List<ManifestDraft> drafts = withoutRemovedFiles();
        drafts.addAll(draftsOfAddedFiles());
        ManifestMerger merger = new ManifestMerger(metadata, parent.manifests());
        List<ManifestFile> manifests = new ArrayList<>();
        for (ManifestDraft draft : reorganizes ? merger.mergeAll(drafts) : merger.mergeNewest(drafts)) {
            manifests.addAll(draft.write(writer));
        }
        SnapshotEntry snapshot = describe(operation, manifests);
        SnapshotRef ref = metadata.refs().getOrDefault(branch, SnapshotRef.branch(snapshot.id()));
        return List.of(
                new MetadataUpdate.AddSnapshot(snapshot),
                new MetadataUpdate.SetRef(branch, ref.movedTo(snapshot.id())));
    }

    private List<ManifestDraft> withoutRemovedFiles() {
        Removals removals = new Removals(removed.values(), parent.manifests());
        List<ManifestDraft> drafts = new ArrayList<>();
        for (ManifestFile manifest : parent.manifestFiles()) {
            if (manifest.mayHaveLiveFiles()) {
                drafts.add(removals.applyTo(manifest, writer.snapshotId()));
            }
        }
        removals.firstMissing().ifPresent(file -> {
            throw parent.table().conflict("removed " + file);
        });
        return drafts;
    }

    private List<ManifestDraft> draftsOfAddedFiles() {
        Map<ManifestDraft.Group, List<ManifestEntry>> groups = new LinkedHashMap<>();
        for (ContentFile file : added) {
            groups.computeIfAbsent(ManifestDraft.Group.of(file), group -> new ArrayList<>())
                    .add(ManifestEntry.added(writer.snapshotId(), writer.sequenceNumber(), file));
        }
        return groups.values().stream().map(ManifestDraft::of).toList();
    }

    private SnapshotEntry describe(Operation operation, List<ManifestFile> manifests) {
        Long parentId = parent.entry().map(SnapshotEntry::id).orElse(null);
        long now = parent.table().environment().now().toEpochMilli();
        ObjectNode json = Json.object().put("snapshot-id", writer.snapshotId());
        if (parentId != null) {
            json.put("parent-snapshot-id", parentId);
        }
        if (metadata.formatVersion() > 1) {
            json.put("sequence-number", writer.sequenceNumber());
        }
        // A REST catalog dates the metadata by its own clock, which may be behind that of the last writer.
        long latest = metadata.snapshots().values().stream()
                .mapToLong(SnapshotEntry::timestampMillis)
                .reduce(metadata.lastUpdatedMillis(), Math::max);
        json.put("timestamp-ms", Math.max(now, latest + 1));
        ObjectNode summary = Json.objectOf(Summaries.of(operation, parent.entry(), added, removed.values()));
        notes.forEach(summary::put);
        if (parentId == null
                && metadata.formatVersion() == 1
                && metadata.head(SnapshotRef.MAIN).isPresent()) {
            summary.put(SnapshotEntry.REPLACES, "true");
        }
        json.set("summary", summary);
        json.put("schema-id", parent.tableSchema().id());
        Long firstRowId = metadata.hasRowLineage() ? Long.valueOf(metadata.nextRowId()) : null;
        if (firstRowId != null) {
            long skipped = Math.max(0, lowestRowId - firstRowId);
            json.put("first-row-id", firstRowId)
                    .put("added-rows", skipped + assignRowIds(manifests, firstRowId + skipped));
        }
        return SnapshotEntry.read(
                json.put("manifest-list", ManifestLists.write(writer, parentId, firstRowId, manifests)));
    }

    /** Gives a range of ids to each data manifest that has none, and returns the number of ids used. */
    private static long assignRowIds(List<ManifestFile> manifests, long firstRowId) {
        long next = firstRowId;
        for (int i = 0; i < manifests.size(); i++) {
            ManifestFile manifest = manifests.get(i);
            if (!manifest.holdsDeletes() && manifest.firstRowId() == null) {
                manifests.set(i, manifest.withFirstRowId(next));
                next += requireNonNull(manifest.counts()).liveRows();
            }
        }
        return next - firstRowId;
    }
}
