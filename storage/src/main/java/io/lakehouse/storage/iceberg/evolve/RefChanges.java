package io.lakehouse.storage.iceberg.evolve;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Operation;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.partition.Terms;
import io.lakehouse.storage.iceberg.produce.SnapshotProducer;
import io.lakehouse.storage.iceberg.produce.UnusedDeletes;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.scan.Versions;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Creates, moves and drops branches and tags. */
final class RefChanges {
    private final Draft draft;
    private final OutputFiles files;

    RefChanges(Draft draft, OutputFiles files) {
        this.draft = draft;
        this.files = files;
    }

    void create(TableChange.CreateRef create) {
        String name = create.name();
        boolean isBranch = create.kind() == TableChange.RefKind.BRANCH;
        SnapshotRef existing = draft.metadata().refs().get(name);
        if (name.isEmpty()) {
            throw Draft.invalid("A branch or tag needs a name");
        }
        if (existing != null || name.equals(SnapshotRef.MAIN)) {
            boolean sameKind = isBranch == (existing == null || existing.isBranch());
            if (!sameKind || create.ifExists() == TableChange.IfExists.FAIL) {
                throw new LakehouseException(
                        ErrorCode.ALREADY_EXISTS,
                        "A branch or tag '" + name + "' already exists in table "
                                + draft.table().name());
            }
            if (create.ifExists() == TableChange.IfExists.IGNORE) {
                return;
            }
        }
        if (create.maxAge().isPresent() && name.equals(SnapshotRef.MAIN)) {
            throw Draft.invalid("The main branch never expires");
        }
        IcebergSnapshot target = Versions.resolve(draft.table(), create.version());
        if (target.entry().isPresent()) {
            point(name, isBranch, target.entry().get());
        } else if (isBranch) {
            // A reference must name a snapshot, so the branch of a table that has none starts with an empty one.
            draft.addAll(new SnapshotProducer(target, files).produce(Operation.APPEND, name));
        } else {
            throw Draft.invalid("Cannot tag table " + draft.table().name() + ": nothing has been written to it");
        }
        create.maxAge()
                .ifPresent(age ->
                        draft.add(new MetadataUpdate.SetRef(name, find(name).withMaxAge(age))));
    }

    private void point(String name, boolean isBranch, SnapshotEntry entry) {
        if (name.equals(SnapshotRef.MAIN)) {
            restore(new Version.Id(entry.id()));
            return;
        }
        if (isBranch) {
            checkFits(entry, "Cannot put the branch '" + name + "' there: that version");
        }
        SnapshotRef fresh = isBranch ? SnapshotRef.branch(entry.id()) : SnapshotRef.tag(entry.id());
        draft.add(new MetadataUpdate.SetRef(
                name, draft.metadata().refs().getOrDefault(name, fresh).movedTo(entry.id())));
    }

    void drop(TableChange.DropRef drop) {
        if (drop.name().equals(SnapshotRef.MAIN)) {
            throw Draft.invalid("The main branch cannot be dropped");
        }
        if (drop.ignoreMissing() && !draft.metadata().refs().containsKey(drop.name())) {
            return;
        }
        SnapshotRef ref = find(drop.name());
        if (ref.isBranch() != (drop.kind() == TableChange.RefKind.BRANCH)) {
            throw Draft.invalid("'" + drop.name() + "' is a " + ref.type() + " of table "
                    + draft.table().name());
        }
        draft.add(new MetadataUpdate.RemoveRef(drop.name()));
    }

    void fastForward(TableChange.FastForward forward) {
        TableMetadata metadata = draft.metadata();
        SnapshotEntry target =
                metadata.head(forward.to()).orElseThrow(() -> Versions.noSuchRef(draft.table(), forward.to()));
        boolean emptyMain = forward.branch().equals(SnapshotRef.MAIN)
                && metadata.head(SnapshotRef.MAIN).isEmpty();
        SnapshotRef branch = emptyMain ? SnapshotRef.branch(target.id()) : find(forward.branch());
        if (!branch.isBranch()) {
            throw Draft.invalid("Cannot fast-forward '" + forward.branch() + "': it is a tag");
        }
        if (metadata.ancestry(target).noneMatch(ancestor -> ancestor.id() == branch.snapshotId())) {
            throw Draft.invalid("Cannot fast-forward '" + forward.branch() + "' to '" + forward.to()
                    + "': it is not an ancestor, so its own commits would be lost");
        }
        point(forward.branch(), true, target);
    }

    /** Moves {@code main}. The columns stay as they are, unless they cannot hold the rows of that version. */
    void restore(Version version) {
        IcebergSnapshot target = Versions.resolve(draft.table(), version);
        if (target.entry().isEmpty()) {
            return;
        }
        SnapshotEntry entry = target.entry().get();
        TableSchema own = draft.metadata().schemaOf(entry);
        String refusal = "Cannot restore " + draft.table().name() + ": ";
        if (draft.metadata().schema().canRead(own)) {
            checkFits(entry, refusal + "that version");
        } else {
            restoreDefinition(own, target);
            draft.metadata().refs().forEach((name, ref) -> {
                if (ref.isBranch() && !name.equals(SnapshotRef.MAIN)) {
                    checkFits(draft.metadata().head(name).orElseThrow(), refusal + "the branch '" + name + "'");
                }
            });
        }
        SnapshotRef main = draft.metadata().refs().getOrDefault(SnapshotRef.MAIN, SnapshotRef.branch(entry.id()));
        draft.add(new MetadataUpdate.SetRef(SnapshotRef.MAIN, main.movedTo(entry.id())));
    }

    /** A branch is read with the current columns where it can be, so its rows must obey them. */
    private void checkFits(SnapshotEntry entry, String refusal) {
        TableSchema own = draft.metadata().schemaOf(entry);
        TableSchema current = draft.metadata().schema();
        if (current.canRead(own)) {
            NullCheck.require(new IcebergSnapshot(draft.table(), Optional.of(entry), own), current, refusal);
        }
    }

    private void restoreDefinition(TableSchema schema, IcebergSnapshot target) {
        List<PartitionField> partitioning = target.manifestFiles().stream()
                .max(Comparator.comparingLong(ManifestFile::sequenceNumber))
                .map(manifest -> draft.definitions().spec(manifest.specId()).fields())
                .orElse(List.of())
                .stream()
                .filter(field -> !field.isVoid()
                        && schema.columns().findById(field.sourceId()).isPresent())
                .map(field -> Terms.toSql(field.transform(), field.sourceId(), schema.columns()))
                .toList();
        new SchemaEvolution(draft).use(schema);
        LayoutEvolution layout = new LayoutEvolution(draft);
        layout.define(partitioning);
        layout.setSortOrder(List.of());
    }

    /** Merges a branch's small manifests and drops its unused delete files, if it has either. */
    void compactMetadata(String branch) {
        IcebergSnapshot head = Versions.branch(draft.table(), branch);
        if (head.entry().isEmpty() || !find(branch).isBranch()) {
            return;
        }
        SnapshotProducer producer = new SnapshotProducer(head, files);
        List<ContentFile> unused = UnusedDeletes.in(head, Set.of());
        if (producer.hasScatteredManifests() || !unused.isEmpty()) {
            unused.forEach(producer::remove);
            producer.reorganizeManifests();
            draft.addAll(producer.produce(Operation.REPLACE, branch));
        }
    }

    private SnapshotRef find(String name) {
        SnapshotRef ref = draft.metadata().refs().get(name);
        if (ref == null) {
            throw Versions.noSuchRef(draft.table(), name);
        }
        return ref;
    }
}
