package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.NewTable;
import io.lakehouse.storage.hudi.config.SchemaJson;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.WriteSession;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** ALTER TABLE, RESTORE and CREATE OR REPLACE. Each is one instant, since every commit records the schema. */
public final class Redefinition {
    private static final String OVERWRITE = "INSERT_OVERWRITE_TABLE";

    private final TableState state;
    private final HudiSnapshot current;
    private final TableShape shape;
    private final WriteSettings settings;

    public Redefinition(TableState state, WriteSettings settings) {
        this.state = state;
        this.current = state.snapshot(state.view());
        this.shape = current.shape();
        this.settings = settings;
    }

    /** Hudi finds columns by name, so only changes that leave the meaning of every stored name are possible. */
    public void alter(List<TableChange> changes) {
        if (changes.size() == 1 && changes.get(0) instanceof TableChange.Restore restore) {
            restoreUnlessCleaned(restore.version());
            return;
        }
        Schema schema = shape.schema();
        AtomicInteger ids = new AtomicInteger(Integer.MAX_VALUE / 2);
        for (TableChange change : changes) {
            checkPossible(schema, change);
            schema = SchemaChanges.apply(schema, (TableChange.ColumnChange) change, ids::incrementAndGet);
        }
        NewTable.checkColumnNames(schema);
        TableShape altered = TableShape.of(shape.name(), shape.config(), SchemaJson.altered(shape, schema));
        try (HudiSession session = HudiSession.redefining(state, altered, "ALTER_SCHEMA", settings)) {
            session.commit();
        }
    }

    private void checkPossible(Schema schema, TableChange change) {
        if (change instanceof TableChange.AddColumn add) {
            refuseIf(!(add.position() instanceof TableChange.Last), "a new column can only come last");
        } else if (change instanceof TableChange.SetColumnType set) {
            Field field = SchemaChanges.resolve(schema, set.path());
            TypeKind from = field.type().kind();
            TypeKind to = set.type().kind();
            boolean widens = (from == TypeKind.INTEGER && to == TypeKind.BIGINT)
                    || (from == TypeKind.REAL && to == TypeKind.DOUBLE);
            refuseIf(
                    !widens && !field.type().plain().equals(set.type().plain()),
                    "only INT can become BIGINT, and REAL can become DOUBLE");
            refuseIf(
                    widens
                            && shape.ordering().stream()
                                    .anyMatch(ordering -> ordering.leaf().id() == field.id()),
                    "the ordering field must keep its type");
        } else if (change instanceof TableChange.SetColumnNullable set) {
            refuseIf(!set.nullable(), "a column cannot become NOT NULL");
        } else if (change instanceof TableChange.SetColumnComment set) {
            refuseIf(set.path().size() > 1, "only a whole column can have a comment");
        } else if (change instanceof TableChange.CreateRef
                || change instanceof TableChange.DropRef
                || change instanceof TableChange.FastForward) {
            throw refusal("the format has no branches or tags");
        } else {
            throw refusal("columns can be added, widened and commented on, and any other change is not supported");
        }
    }

    private void restoreUnlessCleaned(Version version) {
        try {
            restore(state.snapshot(state.view(version)));
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            throw new LakehouseException(
                    ErrorCode.VERSION_NOT_FOUND,
                    "That version of " + state.place().name() + " can no longer be restored: " + e.getMessage(),
                    e);
        }
    }

    /** Replaces the file groups that have changed since by copies of what they were. */
    private void restore(HudiSnapshot version) {
        Set<FileSlice> present = Set.copyOf(current.slices().get());
        Set<FileSlice> wanted = Set.copyOf(version.slices().get());
        try (HudiSession session = HudiSession.redefining(state, version.shape(), OVERWRITE, settings)) {
            PendingCommit commit = session.pending();
            commit.preferReplacing();
            WorkContext context = WorkContext.serial();
            commit.clear(
                    present.stream().filter(slice -> !wanted.contains(slice)).toList(), context);
            for (FileSlice slice : version.slices().get()) {
                if (!present.contains(slice)) {
                    commit.add(new GroupCopier(commit, version.only(slice), context).copyAsNew());
                }
            }
            session.commit();
        }
    }

    /** A session on an empty table with other columns. The settings have no history, so they must stay. */
    public WriteSession replace(TableConfig wanted) {
        TableConfig config = state.config();
        refuseIf(
                !wanted.keyFields().equals(config.keyFields())
                        || !wanted.partitionFields().equals(config.partitionFields())
                        || !wanted.orderingFields().equals(config.orderingFields())
                        || wanted.isMergeOnRead() != config.isMergeOnRead()
                        || wanted.isSet(TableConfig.HIVE_STYLE) != config.isSet(TableConfig.HIVE_STYLE)
                        || wanted.isSet(TableConfig.URL_ENCODED) != config.isSet(TableConfig.URL_ENCODED),
                "a replacement must have the same key, ordering field, partitioning and properties; drop it first");
        TableShape replacement = TableShape.of(
                shape.name(), config, wanted.get(TableConfig.CREATE_SCHEMA).orElseThrow());
        HudiSession session = HudiSession.redefining(state, replacement, OVERWRITE, settings);
        try {
            KeyGenerator.of(current.withShape(replacement).withSlices(List.of()), WorkContext.serial());
            session.pending().preferReplacing();
            session.pending().clear(current.slices().get(), WorkContext.serial());
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private void refuseIf(boolean condition, String reason) {
        if (condition) {
            throw refusal(reason);
        }
    }

    private LakehouseException refusal(String reason) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED, "The Hudi table " + shape.name() + " cannot be changed in that way: " + reason);
    }
}
