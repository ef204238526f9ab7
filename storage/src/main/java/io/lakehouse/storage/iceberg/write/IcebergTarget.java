package io.lakehouse.storage.iceberg.write;

import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Requirement;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.partition.SpecField;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.scan.Versions;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.write.FileChanges;
import io.lakehouse.storage.write.FileLayout;
import io.lakehouse.storage.write.FileTarget;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.NewFile;
import io.lakehouse.storage.write.WriteKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One branch of a table, or a table that is being created or replaced, as a write session sees it. */
public final class IcebergTarget implements FileTarget {
    private final TableState committed;
    private final List<MetadataUpdate> definition;
    private final Isolation replacement;
    private final Optional<Adoption> adoption;
    private final String branch;
    private final IcebergSnapshot base;
    private final IcebergLayout layout;
    private @Nullable ColumnMetrics metrics;

    private IcebergTarget(
            TableState committed,
            List<MetadataUpdate> definition,
            Isolation replacement,
            Optional<Adoption> adoption,
            String branch,
            IcebergSnapshot base) {
        this.replacement = replacement;
        this.adoption = adoption;
        this.committed = committed;
        this.definition = List.copyOf(definition);
        this.branch = branch;
        this.base = base;
        layout = new IcebergLayout(base);
    }

    public static IcebergTarget of(TableState table, String branch) {
        return new IcebergTarget(
                table, List.of(), Isolation.SNAPSHOT, Optional.empty(), branch, Versions.branch(table, branch));
    }

    /**
     * A table that the updates define, with no rows but those it adopts, and that takes the place of whatever
     * {@code table} holds.
     */
    public static IcebergTarget staged(
            TableState table, List<MetadataUpdate> definition, Optional<Adoption> adoption, Isolation isolation) {
        return new IcebergTarget(
                table, definition, isolation, adoption, SnapshotRef.MAIN, emptyAfter(table, definition));
    }

    private static IcebergSnapshot emptyAfter(TableState table, List<MetadataUpdate> definition) {
        TableState defined = table.with(definition);
        return new IcebergSnapshot(defined, Optional.empty(), defined.metadata().schema());
    }

    @Override
    public Snapshot base() {
        return base;
    }

    @Override
    public boolean isStaged() {
        return !definition.isEmpty();
    }

    @Override
    public void checkWritable(WriteKind kind) {
        TableState table = base.table();
        table.checkWritable();
        SnapshotRef ref = table.metadata().refs().get(branch);
        if (ref != null && !ref.isBranch()) {
            throw table.readOnly("'" + branch + "' is a tag, not a branch");
        }
        if (base.tableSchema().id() != table.metadata().schema().id()) {
            throw table.readOnly("the branch '" + branch + "' dates from before the table was replaced");
        }
        for (SpecField field : layout.spec().spec().fields()) {
            Optional<Field> source = base.schema().findById(field.sourceId());
            if (!field.isVoid()
                    && source.filter(column -> field.transform().accepts(column.type()))
                            .isEmpty()) {
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "Cannot write to " + table.name() + ": its partition field '" + field.name()
                                + "' uses the transform '" + field.transform() + "', which cannot be computed");
            }
        }
    }

    @Override
    public boolean copiesOnWrite(WriteKind kind) {
        TableMetadata metadata = base.table().metadata();
        TableProperties.Choice mode = switch (kind) {
            case UPDATE -> TableProperties.UPDATE_MODE;
            case MERGE -> TableProperties.MERGE_MODE;
            default -> TableProperties.DELETE_MODE;
        };
        return metadata.formatVersion() == 1 || mode.of(metadata).equals(TableProperties.COPY_ON_WRITE);
    }

    @Override
    public FileLayout layout() {
        return layout;
    }

    @Override
    public FileTask task(NewFile file) {
        return base.pendingTask(describe(file));
    }

    private synchronized ContentFile describe(NewFile file) {
        if (metrics == null) {
            metrics = new ColumnMetrics(base.table().metadata());
        }
        int sortOrderId = (file.inTableOrder() ? base.usableSortOrder() : SortOrder.UNSORTED).id();
        return ContentFile.data(
                file.file(), layout.partitionOf(file.partition()), metrics.of(file.file()), sortOrderId);
    }

    @Override
    public Head head() {
        if (committed.stored().file() == null) {
            if (committed.metadataStore().load().isPresent()) {
                throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Table " + committed.name() + " already exists");
            }
            return new NewestVersion(committed, base);
        }
        TableState newest = committed.refresh();
        newest.checkWritable();
        if (isStaged()) {
            if (!newest.metadata().definitions().equals(committed.metadata().definitions())) {
                throw newest.conflict("changed its definition");
            }
            if (replacement == Isolation.SERIALIZABLE
                    && !Requirement.SameHead.of(committed.metadata(), branch).holdsFor(newest.metadata())) {
                throw newest.conflict("changed the rows that its replacement was made from");
            }
            return new NewestVersion(newest, emptyAfter(newest, definition));
        }
        SnapshotRef ref = newest.metadata().refs().get(branch);
        if (!branch.equals(SnapshotRef.MAIN) && (ref == null || !ref.isBranch())) {
            throw newest.conflict("dropped the branch '" + branch + "'");
        }
        return new NewestVersion(newest, Versions.branch(newest, branch));
    }

    /** The version to commit on, and the snapshot that the new one will follow. */
    private final class NewestVersion implements Head {
        private final TableState table;
        private final IcebergSnapshot parent;

        NewestVersion(TableState table, IcebergSnapshot parent) {
            this.table = table;
            this.parent = parent;
        }

        @Override
        public Snapshot snapshot() {
            boolean unchanged =
                    parent.entry().map(SnapshotEntry::id).equals(base.entry().map(SnapshotEntry::id))
                            && parent.tableSchema().id() == base.tableSchema().id();
            return unchanged ? base : parent;
        }

        @Override
        public Attempt prepare(FileChanges changes) {
            OutputFiles written = parent.table().newOutputFiles();
            return written.discardingOnFailure(() -> {
                List<MetadataUpdate> updates = new ArrayList<>(definition);
                if (adoption.isPresent() && !adoption.get().files().isEmpty()) {
                    updates.addAll(new AdoptionCommit(parent, adoption.get(), written).produce());
                } else if (table.stored().file() != null || !changes.added().isEmpty()) {
                    // A table that is created empty has no history yet.
                    List<ContentFile> added = changes.added().stream()
                            .map(IcebergTarget.this::describe)
                            .toList();
                    updates.addAll(new ChangeCommit(parent, changes, written).produce(added, branch));
                }
                return table.attempt(updates, written);
            });
        }
    }
}
