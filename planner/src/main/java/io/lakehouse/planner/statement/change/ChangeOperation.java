package io.lakehouse.planner.statement.change;

import static java.util.Objects.requireNonNull;

import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.remote.EngineChoice;
import io.lakehouse.planner.statement.ExplainOperation;
import io.lakehouse.planner.statement.Explainable;
import io.lakehouse.planner.statement.Nodes;
import io.lakehouse.planner.statement.PlannedQuery;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.ActionKind;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;

/** Runs a statement that changes a table's rows as one write in the transaction's session on that table. */
public final class ChangeOperation implements Explainable {
    private final DataChange change;

    public ChangeOperation(DataChange change) {
        this.change = change;
    }

    public DataChange change() {
        return change;
    }

    @Override
    public Effect effect() {
        return Effect.CHANGES_ROWS;
    }

    @Override
    public Outline describe(StatementContext context) {
        return new Outline(
                List.of(), plan(context.open(change.table()), context).parameterTypes());
    }

    @Override
    public Result execute(StatementContext context) {
        OpenTable table = context.open(change.table());
        return new Result.Count(apply(plan(table, context), table, context));
    }

    /** Entries of INSERT .. VALUES share one write, and so its files. Any other must see the entries before it. */
    @Override
    public long[] executeBatch(StatementContext context, List<List<Parameter>> parameterLists) {
        OpenTable table = context.open(change.table());
        WriteSession session = context.transaction().write(table, context.settings());
        Optional<ValuesPlan> values =
                ValuesPlan.ofIndependent(change, session.snapshot(), context.withParameters(parameterLists.get(0)));
        if (values.isPresent()) {
            return context.write(session, kind(), write -> values.get().applyEach(write, parameterLists));
        }
        if (parameterLists.size() > 1) {
            requireEmbeddedBatch(context);
        }
        Runnable undo = session.savepoint();
        try {
            return Explainable.super.executeBatch(context, parameterLists);
        } catch (RuntimeException | Error e) {
            undo.run();
            throw e;
        }
    }

    static void requireEmbeddedBatch(StatementContext context) {
        if (EngineChoice.asksForRemote(context.settings())) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "Spark cannot make one commit of a batch. RESET engine first");
        }
    }

    @Override
    public List<String> explain(StatementContext context) {
        OpenTable table = context.open(change.table());
        return ExplainOperation.beneath(heading(table), explain(plan(table, context), table, context));
    }

    @Override
    public List<String> explainAnalyze(StatementContext context) {
        OpenTable table = context.open(change.table());
        ChangePlan plan = plan(table, context);
        long rows = apply(plan, table, context);
        return ExplainOperation.beneath(
                heading(table) + " (rows changed: " + rows + ")", explain(plan, table, context));
    }

    private List<String> explain(ChangePlan plan, OpenTable table, StatementContext context) {
        return Delegation.of(plan, kind(), table, context)
                .map(Delegation::explain)
                .orElseGet(plan::explain);
    }

    private long apply(ChangePlan plan, OpenTable table, StatementContext context) {
        Optional<Delegation> delegation = Delegation.of(plan, kind(), table, context);
        WriteSession session = context.transaction().write(table, context.settings());
        if (delegation.isPresent()) {
            // An empty write fails for a table that may not be changed, which the other engine might not know.
            context.write(session, kind(), write -> 0);
            return delegation.get().apply();
        }
        return context.write(session, kind(), write -> {
            if (kind() == WriteKind.OVERWRITE) {
                write.deleteWhere(Filter.TRUE);
            }
            return plan.applyTo(write);
        });
    }

    private ChangePlan plan(OpenTable table, StatementContext context) {
        Snapshot snapshot = table.session().snapshot();
        if (change instanceof DataChange.Insert insert) {
            return planInsert(insert, snapshot, context);
        }
        String catalog = context.scope().target().name();
        if (change instanceof DataChange.Update update) {
            return planUpdate(update, new Target(catalog, table.name(), update.alias(), snapshot), context);
        }
        if (change instanceof DataChange.Delete delete) {
            return planDelete(delete, new Target(catalog, table.name(), delete.alias(), snapshot), context);
        }
        if (change instanceof DataChange.Merge merge) {
            return new MergePlanner(merge, new Target(catalog, table.name(), merge.alias(), snapshot)).plan(context);
        }
        if (change instanceof DataChange.Truncate) {
            return new FilterDeletePlan(Filter.TRUE, Map.of());
        }
        return CopyPlanner.plan((DataChange.CopyFrom) change, snapshot, context);
    }

    private static ChangePlan planInsert(DataChange.Insert insert, Snapshot table, StatementContext context) {
        Optional<ValuesPlan> values = ValuesPlan.of(insert, table, context);
        if (values.isPresent()) {
            return values.get();
        }
        PlannedQuery query = PlannedQuery.plan(requireNonNull(insert.source()), context);
        List<String> names = insert.byName() ? query.labels() : insert.columns();
        return new InsertQueryPlan(table, names, query, context);
    }

    private static ChangePlan planUpdate(DataChange.Update update, Target target, StatementContext context) {
        SelectList list = new SelectList(target);
        RowAction action =
                new RowAction(ActionKind.UPDATE, list.update(update.assignments(), UnaryOperator.identity()));
        SqlNode others = update.from();
        SqlNode from = others == null ? target.fromItem() : Nodes.crossJoin(others, target.fromItem());
        return RowChangePlan.uniform(target, list, from, update.where(), action, context);
    }

    private static ChangePlan planDelete(DataChange.Delete delete, Target target, StatementContext context) {
        SqlNode where = delete.using() == null
                ? delete.where()
                : Nodes.exists(Nodes.select(List.of(Nodes.trueValue()), delete.using(), delete.where()));
        RowChangePlan byRow = RowChangePlan.uniform(
                target, new SelectList(target), target.fromItem(), where, RowAction.DELETE, context);
        if (EngineChoice.asksForRemote(context.settings())) {
            return byRow;
        }
        return byRow.query()
                .asFilter()
                .<ChangePlan>map(filter -> new FilterDeletePlan(filter, byRow.parameterTypes()))
                .orElse(byRow);
    }

    private WriteKind kind() {
        if (change instanceof DataChange.Insert insert) {
            return insert.overwrite() ? WriteKind.OVERWRITE : WriteKind.INSERT;
        }
        if (change instanceof DataChange.CopyFrom) {
            return WriteKind.INSERT;
        }
        if (change instanceof DataChange.Update) {
            return WriteKind.UPDATE;
        }
        return change instanceof DataChange.Merge ? WriteKind.MERGE : WriteKind.DELETE;
    }

    private String heading(OpenTable table) {
        String verb = switch (kind()) {
            case INSERT -> "Insert into ";
            case OVERWRITE -> "Overwrite ";
            case DELETE -> "Delete from ";
            case MERGE -> "Merge into ";
            case UPDATE, OPTIMIZE -> "Update ";
        };
        return verb + table.name();
    }
}
