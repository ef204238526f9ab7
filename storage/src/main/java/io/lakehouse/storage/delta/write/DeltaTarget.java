package io.lakehouse.storage.delta.write;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.log.CommitBuilder;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.scan.DeltaFile;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.delta.schema.IdentityColumns;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.write.FileChanges;
import io.lakehouse.storage.write.FileLayout;
import io.lakehouse.storage.write.FileTarget;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.NewFile;
import io.lakehouse.storage.write.WriteKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table, or one that is being created or replaced, as a write session sees it. */
public final class DeltaTarget implements FileTarget {
    private final TableState committed;
    private final Optional<Isolation> staging;
    private final Optional<Adoption> adoption;
    private final DeltaSnapshot base;
    private final DeltaLayout layout;
    private final FileStatistics statistics;
    private final List<IdentitySequence> sequences = new ArrayList<>();

    private DeltaTarget(
            TableState committed, Optional<Isolation> staging, Optional<Adoption> adoption, TableState start) {
        this.committed = committed;
        this.staging = staging;
        this.adoption = adoption;
        base = new DeltaSnapshot(start);
        layout = new DeltaLayout(base, committed.place().location());
        statistics = new FileStatistics(base);
        DeltaSchema schema = start.definition().schema();
        for (Field column : schema.columns().fields()) {
            IdentityColumns.of(schema, column)
                    .ifPresent(identity -> sequences.add(new IdentitySequence(start.name(), schema, column, identity)));
        }
    }

    public static DeltaTarget of(TableState table) {
        return new DeltaTarget(table, Optional.empty(), Optional.empty(), table);
    }

    /**
     * A table of this definition with no rows but those it adopts, which takes the place of whatever {@code table}
     * holds.
     */
    public static DeltaTarget staged(
            TableState table, Definition definition, Optional<Adoption> adoption, Isolation isolation) {
        return new DeltaTarget(
                table,
                Optional.of(isolation),
                adoption,
                table.with(table.state().redefined(definition)));
    }

    @Override
    public Snapshot base() {
        return base;
    }

    @Override
    public boolean isStaged() {
        return staging.isPresent();
    }

    @Override
    public void checkWritable(WriteKind kind) {
        Definition definition = base.definition();
        definition.protocol().checkWritable(base.name());
        if (definition.isAppendOnly() && (kind == WriteKind.DELETE || kind == WriteKind.UPDATE)) {
            throw CommitBuilder.appendOnly(base.name());
        }
        if (kind != WriteKind.DELETE && kind != WriteKind.OPTIMIZE) {
            definition.rules().checkEnforceable(base.name());
        }
    }

    @Override
    public boolean copiesOnWrite(WriteKind kind) {
        return !base.definition().writesDeletionVectors();
    }

    @Override
    public boolean reportsRowChanges() {
        return base.definition().hasChangeFeed();
    }

    @Override
    public Batch complete(Batch rows) {
        Batch completed = rows;
        for (IdentitySequence sequence : sequences) {
            completed = sequence.fill(completed);
        }
        return completed;
    }

    /** The definition with the high-water marks that this session has reached. */
    private Definition finalDefinition() {
        Definition definition = base.definition();
        DeltaSchema schema = definition.schema();
        for (IdentitySequence sequence : sequences) {
            schema = sequence.mark(schema);
        }
        return schema.equals(definition.schema())
                ? definition
                : Definition.of(
                        base.name(),
                        definition.protocol(),
                        definition.metadata().withSchema(schema.toJson()));
    }

    @Override
    public FileLayout layout() {
        return layout;
    }

    @Override
    public FileTask task(NewFile file) {
        ObjectNode add = layout.describe(file.file(), file.partition())
                .put("modificationTime", committed.environment().now().toEpochMilli())
                .put("stats", statistics.of(file.file()));
        return base.file(new FileAction(committed.place().location(), add));
    }

    @Override
    public Head head() {
        if (!committed.state().exists()) {
            if (committed.log().hasVersions()) {
                throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Table " + committed.name() + " already exists");
            }
            return new NewestVersion(committed);
        }
        TableState newest = committed.refresh();
        if (!newest.definition().isEquivalent(committed.definition())) {
            throw newest.conflict("changed its columns, properties or protocol");
        }
        if (staging.equals(Optional.of(Isolation.SERIALIZABLE)) && newest.version() != committed.version()) {
            throw newest.conflict("changed the rows that its replacement was made from");
        }
        return new NewestVersion(newest);
    }

    /** The version to commit on. */
    private final class NewestVersion implements Head {
        private final TableState table;

        NewestVersion(TableState table) {
            this.table = table;
        }

        @Override
        public Snapshot snapshot() {
            return table.version() == committed.version() ? base : new DeltaSnapshot(table);
        }

        @Override
        public Attempt prepare(FileChanges changes) {
            CommitBuilder commit = new CommitBuilder(table);
            try {
                commit.redefine(finalDefinition());
                if (adoption.isPresent()) {
                    return commit.attempt(new AdoptionCommit(base, adoption.get()).fill(commit, table));
                }
                if (isStaged()) {
                    table.state().files().values().forEach(file -> commit.remove(file, true));
                } else if (!changes.readTable()
                        && changes.removed().isEmpty()
                        && changes.masked().isEmpty()
                        && !changes.isRearrangement()) {
                    commit.markBlindAppend();
                }
                addFiles(changes, commit);
                if (reportsRowChanges()) {
                    ChangeFiles.write(base, changes, commit);
                }
                return commit.attempt(operation(changes));
            } catch (RuntimeException e) {
                commit.discard(e);
                throw e;
            }
        }

        private void addFiles(FileChanges changes, CommitBuilder commit) {
            boolean changesData = !changes.isRearrangement();
            Map<String, Action> added = new LinkedHashMap<>();
            for (NewFile file : changes.added()) {
                FileAction action = actionOf(task(file));
                added.put(action.location(), action.restated(Action.ADD, changesData));
            }
            changes.removed().forEach(file -> commit.remove(newestAction(file), changesData));
            VectorFile vectors =
                    new VectorFile(table.place(), table.environment().randomUuid());
            for (FileChanges.Mask mask : changes.masked()) {
                FileTask file = mask.file();
                boolean isNew = added.containsKey(file.location());
                FileAction action = isNew ? actionOf(file) : newestAction(file);
                if (!isNew) {
                    commit.remove(action, true);
                }
                added.put(
                        file.location(),
                        action.withVector(
                                vectors.add(file.deletes().positions().union(mask.positions())), file.rowCount()));
            }
            if (!changes.masked().isEmpty()) {
                commit.own(vectors.write());
            }
            added.values().forEach(commit::add);
        }

        /** Another writer may have added the same file again, with row ids, tags or better statistics. */
        private FileAction newestAction(FileTask file) {
            return requireNonNull(table.state().files().get(actionOf(file).key()));
        }

        private String operation(FileChanges changes) {
            if (isStaged()) {
                return (table.state().exists() ? "REPLACE TABLE" : "CREATE TABLE")
                        + (changes.added().isEmpty() ? "" : " AS SELECT");
            }
            List<String> names = changes.kinds().stream()
                    .map(kind -> kind == WriteKind.INSERT || kind == WriteKind.OVERWRITE ? "WRITE" : kind.name())
                    .distinct()
                    .toList();
            return names.size() == 1 ? names.get(0) : "TRANSACTION";
        }
    }

    private static FileAction actionOf(FileTask file) {
        return ((DeltaFile) file).action();
    }
}
