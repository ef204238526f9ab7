package io.lakehouse.storage.iceberg;

import io.lakehouse.storage.changes.ChangeRange;
import io.lakehouse.storage.iceberg.changes.IcebergChanges;
import io.lakehouse.storage.iceberg.evolve.TableEvolution;
import io.lakehouse.storage.iceberg.expire.SnapshotExpiry;
import io.lakehouse.storage.iceberg.expire.SnapshotFiles;
import io.lakehouse.storage.iceberg.inspect.MetadataTables;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.scan.Versions;
import io.lakehouse.storage.iceberg.store.DirectoryMetadataStore;
import io.lakehouse.storage.iceberg.store.MetadataStore;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.iceberg.write.IcebergTarget;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Expiry;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.write.FileWriteSession;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** An Iceberg table, whichever {@link MetadataStore} keeps track of it. */
final class IcebergTable implements Table {
    private final TableState state;

    IcebergTable(TableState state) {
        this.state = state;
    }

    @Override
    public TablePlace place() {
        return state.place();
    }

    @Override
    public String format() {
        return IcebergFormat.NAME;
    }

    @Override
    public Map<String, String> properties() {
        return state.metadata().visibleProperties();
    }

    @Override
    public Map<String, String> declaredProperties() {
        return TableEvolution.declaredProperties(state.metadata());
    }

    @Override
    public Optional<String> comment() {
        return Optional.ofNullable(state.metadata().properties().get(TableProperties.COMMENT));
    }

    @Override
    public Snapshot snapshot() {
        return Versions.branch(state, SnapshotRef.MAIN);
    }

    @Override
    public Snapshot snapshot(Version version) {
        return Versions.resolve(state, version);
    }

    @Override
    public ChangeRange changes(Version from, Optional<Version> to) {
        return new IcebergChanges(state).between(from, to);
    }

    @Override
    public List<String> metadataTableNames() {
        return MetadataTables.NAMES;
    }

    @Override
    public Snapshot metadataTable(String name, Optional<Version> version) {
        return MetadataTables.of(state, name, version);
    }

    @Override
    public WriteSession openSession(String branch, Isolation isolation) {
        return new FileWriteSession(
                IcebergTarget.of(state, branch), isolation, state.environment(), this::finishRename);
    }

    /** The write must start again, since the version that it has read names its files in their old place. */
    private void finishRename() {
        if (RenameNote.finishRename(state)) {
            throw state.conflict("finished renaming it");
        }
    }

    @Override
    public WriteSession stageReplace(TableDefinition definition, Isolation isolation) {
        state.checkWritable();
        IcebergTarget target =
                IcebergTarget.staged(state, TableEvolution.define(state, definition), definition.adoption(), isolation);
        return new FileWriteSession(target, isolation, state.environment());
    }

    @Override
    public void alter(List<TableChange> changes) {
        RenameNote.finishRename(state);
        TableEvolution.alter(state, changes);
    }

    @Override
    public Expiry planExpiry(Instant cutoff) {
        return new SnapshotExpiry(state.refresh(), cutoff);
    }

    @Override
    public void forEachNamedFile(Consumer<String> action) {
        SnapshotFiles files = new SnapshotFiles(state);
        for (SnapshotEntry snapshot : state.metadata().snapshots().values()) {
            files.visitWhatRemains(snapshot, path -> action.accept(state.files().resolve(path)));
        }
    }

    @Override
    public boolean isKeptByCatalog() {
        return !(state.metadataStore() instanceof DirectoryMetadataStore);
    }
}
