package io.lakehouse.storage.delta;

import io.lakehouse.storage.changes.ChangeRange;
import io.lakehouse.storage.delta.changes.DeltaChanges;
import io.lakehouse.storage.delta.evolve.TableEvolution;
import io.lakehouse.storage.delta.expire.FileExpiry;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.delta.scan.MetadataTables;
import io.lakehouse.storage.delta.write.DeltaTarget;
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

/** A Delta table at the version that was newest when it was loaded. */
final class DeltaTable implements Table {
    private final TableState state;

    DeltaTable(TableState state) {
        this.state = state;
    }

    @Override
    public TablePlace place() {
        return state.place();
    }

    @Override
    public String format() {
        return DeltaFormat.NAME;
    }

    @Override
    public Map<String, String> properties() {
        return state.definition().properties();
    }

    @Override
    public Map<String, String> declaredProperties() {
        return TableEvolution.declaredProperties(state.definition());
    }

    @Override
    public Optional<String> comment() {
        return state.definition().metadata().description();
    }

    @Override
    public Snapshot snapshot() {
        return new DeltaSnapshot(state);
    }

    @Override
    public Snapshot snapshot(Version version) {
        return new DeltaSnapshot(state.at(version));
    }

    @Override
    public ChangeRange changes(Version from, Optional<Version> to) {
        return new DeltaChanges(state).between(from, to);
    }

    @Override
    public List<String> metadataTableNames() {
        return MetadataTables.NAMES;
    }

    @Override
    public Snapshot metadataTable(String name, Optional<Version> version) {
        return MetadataTables.of(new DeltaSnapshot(version.map(state::at).orElse(state)), name);
    }

    @Override
    public WriteSession openSession(String branch, Isolation isolation) {
        state.checkIsMain(branch);
        return new FileWriteSession(DeltaTarget.of(state), isolation, state.environment());
    }

    @Override
    public WriteSession stageReplace(TableDefinition definition, Isolation isolation) {
        DeltaTarget target =
                DeltaTarget.staged(state, TableEvolution.define(state, definition), definition.adoption(), isolation);
        return new FileWriteSession(target, isolation, state.environment());
    }

    @Override
    public void alter(List<TableChange> changes) {
        TableEvolution.alter(state, changes);
    }

    @Override
    public Expiry planExpiry(Instant cutoff) {
        return new FileExpiry(state.refresh(), cutoff);
    }

    @Override
    public void forEachNamedFile(Consumer<String> action) {
        state.state().files().values().forEach(file -> file.storedFiles().forEach(action));
        FileExpiry.neededTombstones(state).forEach(file -> file.storedFiles().forEach(action));
    }
}
