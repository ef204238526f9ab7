package io.lakehouse.planner.statement.definition;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.planner.statement.Reports;
import io.lakehouse.planner.statement.Scalars;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.Upkeep;
import io.lakehouse.planner.transaction.ReadPoint;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.upkeep.Optimize;
import io.lakehouse.storage.upkeep.Vacuum;
import io.lakehouse.storage.write.Clustering;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlNode;

/** RESTORE, OPTIMIZE and VACUUM. Each works on the newest version, whatever the transaction has read. */
public record UpkeepOperation(Upkeep upkeep) implements Operation {
    private static final List<ResultColumn> FILE_COLUMNS =
            List.of(ResultColumn.of("file", DataType.VARCHAR), ResultColumn.of("size", DataType.BIGINT));

    private static final List<ResultColumn> TRASH_COLUMNS = List.of(
            ResultColumn.of("table_schema", DataType.VARCHAR),
            ResultColumn.of("table_name", DataType.VARCHAR),
            ResultColumn.of("dropped_at", DataType.TIMESTAMP_TZ));

    @Override
    public Effect effect() {
        return isDryRun() ? Effect.NONE : Effect.DEFINES;
    }

    @Override
    public boolean returnsRows() {
        return isDryRun();
    }

    @Override
    public Outline describe(StatementContext context) {
        return isDryRun() ? Outline.of(upkeep instanceof Upkeep.Vacuum ? FILE_COLUMNS : TRASH_COLUMNS) : Outline.EMPTY;
    }

    @Override
    public Result execute(StatementContext context) {
        if (upkeep instanceof Upkeep.Vacuum vacuum) {
            return vacuum(vacuum, context);
        }
        if (upkeep instanceof Upkeep.VacuumTrash vacuum) {
            return vacuumTrash(vacuum, context);
        }
        if (upkeep instanceof Upkeep.Optimize optimize) {
            optimize(optimize, context);
        } else {
            restore((Upkeep.Restore) upkeep, context);
        }
        return Result.Count.NONE;
    }

    private boolean isDryRun() {
        return (upkeep instanceof Upkeep.Vacuum vacuum && vacuum.dryRun())
                || (upkeep instanceof Upkeep.VacuumTrash trash && trash.dryRun());
    }

    private static void restore(Upkeep.Restore restore, StatementContext context) {
        ReadPoint.of(context.settings()).requireMainBranch("RESTORE");
        TableName name = context.namespace().table(restore.table());
        Version version = new Scalars(context).version(restore.asOf());
        context.namespace().load(name).alter(List.of(new TableChange.Restore(version)));
        context.transaction().forget(name);
    }

    private static void optimize(Upkeep.Optimize optimize, StatementContext context) {
        TableName name = context.namespace().table(optimize.table());
        Table table = context.namespace().load(name);
        Schema schema = table.snapshot().schema();
        SqlNode where = optimize.where();
        Filter filter = where == null ? Filter.TRUE : fileFilter(where, schema, context);
        Clustering clustering = clustering(optimize, schema, name.toString());
        String branch = ReadPoint.of(context.settings()).branchName();
        context.working(work -> Optimize.run(table, branch, filter, clustering, work));
        context.transaction().forget(name);
    }

    private static Filter fileFilter(SqlNode where, Schema schema, StatementContext context) {
        return new Scalars(context)
                .filter(where, schema)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "The WHERE of OPTIMIZE chooses files, so it may only compare columns with constants"));
    }

    private static Clustering clustering(Upkeep.Optimize optimize, Schema schema, String table) {
        if (!optimize.zOrder().isEmpty()) {
            return new Clustering.ZOrdered(optimize.zOrder().stream()
                    .map(column ->
                            FieldPath.resolve(schema, column.parts(), table).names())
                    .toList());
        }
        return optimize.order().isEmpty()
                ? new Clustering.AsWritten()
                : new Clustering.Sorted(TableShapes.sortOrder(optimize.order(), schema, table));
    }

    private static Result vacuum(Upkeep.Vacuum vacuum, StatementContext context) {
        TableName name = context.namespace().table(vacuum.table());
        Duration retention = Objects.requireNonNullElse(vacuum.retention(), Vacuum.DEFAULT_RETENTION);
        boolean checked = context.settings().get(Options.VACUUM_RETENTION_CHECK);
        if (checked && retention.compareTo(Vacuum.MIN_RETENTION) < 0) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "VACUUM must retain at least " + Vacuum.MIN_RETENTION.toHours() + " hours, since others may still"
                            + " be reading or writing younger files. If nobody is, SET vacuum_retention_check = false");
        }
        Vacuum.Options options = new Vacuum.Options(retention, vacuum.dryRun(), checked);
        List<StoredObject> files = Vacuum.run(
                        context.namespace().load(name),
                        context.catalog(),
                        options,
                        context.services().environment())
                .files();
        if (vacuum.dryRun()) {
            return Reports.rows(
                    FILE_COLUMNS,
                    files.stream()
                            .map(file -> List.<Object>of(file.location(), file.length()))
                            .toList(),
                    context);
        }
        context.transaction().forget(name);
        return Result.Count.NONE;
    }

    private static Result vacuumTrash(Upkeep.VacuumTrash vacuum, StatementContext context) {
        Duration retention = Objects.requireNonNullElse(vacuum.retention(), Duration.ZERO);
        if (!vacuum.dryRun()) {
            context.catalog().emptyTrash(retention);
            return Result.Count.NONE;
        }
        List<List<Object>> rows = context.catalog().trash(retention).stream()
                .map(table -> List.<Object>of(
                        table.name().schema(),
                        table.name().name(),
                        Timestamps.fromInstant(TypeKind.TIMESTAMP_TZ, table.droppedAt())))
                .toList();
        return Reports.rows(TRASH_COLUMNS, rows, context);
    }
}
