package io.lakehouse.storage.hudi;

import io.lakehouse.storage.changes.ChangeRange;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.changes.HudiChanges;
import io.lakehouse.storage.hudi.config.NewTable;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.TableView;
import io.lakehouse.storage.hudi.write.Cleaning;
import io.lakehouse.storage.hudi.write.HudiSession;
import io.lakehouse.storage.hudi.write.Redefinition;
import io.lakehouse.storage.hudi.write.WriteSettings;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Expiry;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A loaded Hudi table. */
final class HudiTable implements Table {
    private static final int MAX_ATTEMPTS = 20;

    private final TableState state;
    private final TableView current;
    private final WriteSettings settings;

    HudiTable(TableState state, WriteSettings settings) {
        this.settings = settings;
        this.state = state;
        this.current = state.view();
    }

    @Override
    public TablePlace place() {
        return state.place();
    }

    @Override
    public String format() {
        return HudiFormat.NAME;
    }

    @Override
    public Map<String, String> properties() {
        return state.config().properties();
    }

    @Override
    public Map<String, String> declaredProperties() {
        return NewTable.propertiesOf(state.config());
    }

    @Override
    public Optional<String> comment() {
        return Optional.empty();
    }

    @Override
    public Snapshot snapshot() {
        return state.snapshot(current);
    }

    @Override
    public Snapshot snapshot(Version version) {
        return state.snapshot(state.view(version));
    }

    @Override
    public ChangeRange changes(Version from, Optional<Version> to) {
        return new HudiChanges(state).between(from, to);
    }

    @Override
    public List<String> metadataTableNames() {
        return MetadataTables.NAMES;
    }

    @Override
    public Snapshot metadataTable(String name, Optional<Version> version) {
        return new MetadataTables(state, version.map(state::view).orElse(current)).open(name);
    }

    @Override
    public WriteSession openSession(String branch, Isolation isolation) {
        if (!branch.equals(MAIN_BRANCH)) {
            throw new LakehouseException(
                    ErrorCode.VERSION_NOT_FOUND,
                    "The Hudi table " + place().name() + " has no branch '" + branch + "'");
        }
        return new HudiSession(state, state.snapshot(current), isolation, settings);
    }

    @Override
    public WriteSession stageReplace(TableDefinition definition, Isolation isolation) {
        TableDefinition replacement = definition.withDefaultProperties(NewTable.pathStyleOf(state.config()));
        return new Redefinition(state, settings).replace(NewTable.configOf(place(), replacement));
    }

    @Override
    public void alter(List<TableChange> changes) {
        // Hudi stores no absolute paths, and its timeline needs no merging.
        List<TableChange> needed = changes.stream()
                .filter(change ->
                        !(change instanceof TableChange.Relocate || change instanceof TableChange.CompactMetadata))
                .toList();
        for (int round = 1; !needed.isEmpty(); round++) {
            try {
                new Redefinition(TableState.load(place(), state.cache()), settings).alter(needed);
                return;
            } catch (LakehouseException e) {
                if (e.code() != ErrorCode.COMMIT_CONFLICT || round == MAX_ATTEMPTS) {
                    throw e;
                }
                new CommitLoop(settings.environment()).pause(round);
            }
        }
    }

    @Override
    public Expiry planExpiry(Instant cutoff) {
        return new Cleaning(TableState.load(place(), state.cache()), cutoff, settings);
    }
}
