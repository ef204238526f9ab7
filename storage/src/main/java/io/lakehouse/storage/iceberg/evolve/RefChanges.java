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
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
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
        IcebergSnapshot target = Versions.resolve(draft.table(), create.version());
        if (target.entry().isPresent()) {
            long id = target.entry().get().id();
            SnapshotRef fresh = isBranch ? SnapshotRef.branch(id) : SnapshotRef.tag(id);
            draft.add(new MetadataUpdate.SetRef(name, existing == null ? fresh : existing.movedTo(id)));
        } else if (isBranch) {
            // A reference must name a snapshot, so the branch of a table that has none starts with an empty one.
            draft.addAll(new SnapshotProducer(target, files).produce(Operation.APPEND, name));
        } else {
            throw Draft.invalid("Cannot tag table " + draft.table().name() + ": nothing has been written to it");
        }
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
        draft.add(new MetadataUpdate.SetRef(forward.branch(), branch.movedTo(target.id())));
    }

    /** Moves {@code main}. The columns stay as they are, unless they cannot hold the rows of that version. */
    void restore(Version version) {
        IcebergSnapshot target = Versions.resolve(draft.table(), version);
        if (target.entry().isEmpty()) {
            return;
        }
        SnapshotEntry entry = target.entry().get();
        TableSchema own = draft.metadata().schemaOf(entry);
        if (!canRead(draft.metadata().schema(), own)) {
            restoreDefinition(own, target);
        }
        SnapshotRef main = draft.metadata().refs().getOrDefault(SnapshotRef.MAIN, SnapshotRef.branch(entry.id()));
        draft.add(new MetadataUpdate.SetRef(SnapshotRef.MAIN, main.movedTo(entry.id())));
    }

    /** False where the table was replaced in between. */
    private static boolean canRead(TableSchema current, TableSchema old) {
        return current.columns().fields().stream()
                        .anyMatch(column -> old.columns().findById(column.id()).isPresent())
                && current.columns().fields().stream().allMatch(column -> canRead(column, old.columns()));
    }

    private static boolean canRead(Field field, Schema old) {
        Optional<Field> stored = old.findById(field.id());
        if (stored.isEmpty()) {
            return field.nullable() || field.initialDefault() != null;
        }
        DataType type = stored.get().type();
        boolean typeFits = type.kind().isNested()
                ? type.kind() == field.type().kind()
                        && field.type().children().stream().allMatch(child -> canRead(child, old))
                : type.equals(field.type()) || SchemaChanges.isWidening(type, field.type());
        return typeFits && (field.nullable() || !stored.get().nullable());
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
