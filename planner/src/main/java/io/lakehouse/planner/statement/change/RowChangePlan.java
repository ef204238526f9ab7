package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.remote.RemoteChange;
import io.lakehouse.planner.statement.Nodes;
import io.lakehouse.planner.statement.PlannedQuery;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.ActionKind;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.write.RowWriter;
import io.lakehouse.storage.write.Write;
import io.lakehouse.storage.write.WriteKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** An UPDATE, DELETE or MERGE as a query that gives each row's handle and new values, and the actions on those rows. */
final class RowChangePlan implements ChangePlan {
    private final PlannedQuery query;
    private final List<Integer> handlePositions;
    private final List<Step> steps;
    private final OptionalInt actionPosition;
    private final Map<Integer, DataType> assignedParameters;

    /**
     * Plans the query.
     *
     * @param actionPosition the column that holds the index of each row's action; empty if there is only one
     */
    RowChangePlan(
            Target target,
            SelectList list,
            SqlNode select,
            List<RowAction> actions,
            OptionalInt actionPosition,
            StatementContext context) {
        this.query = PlannedQuery.plan(select, context);
        this.handlePositions =
                IntStream.range(0, target.handles().size()).boxed().toList();
        this.steps =
                actions.stream().map(action -> plan(action, target, context)).toList();
        this.actionPosition = actionPosition;
        this.assignedParameters = list.assignedParameters();
    }

    /** The same action on every row of {@code SELECT list FROM from WHERE where}. */
    static RowChangePlan uniform(
            Target target,
            SelectList list,
            SqlNode from,
            @Nullable SqlNode where,
            RowAction action,
            StatementContext context) {
        SqlNode select = Nodes.select(list.items(), from, where);
        return new RowChangePlan(target, list, select, List.of(action), OptionalInt.empty(), context);
    }

    PlannedQuery query() {
        return query;
    }

    @Override
    public long applyTo(Write write) {
        return query.run(() -> newSink(write.newWriter()));
    }

    @Override
    public Optional<Delegation> delegate(Relation.Table target, WriteKind kind) {
        return query.remote().map(remote -> {
            List<RemoteChange.Action> actions =
                    steps.stream().map(Step::toRemote).toList();
            return new Delegation(
                    remote.engine(), new RemoteChange.Rows(target, remote.asWritten(), actions, actionPosition));
        });
    }

    @Override
    public List<String> explain() {
        return query.explain();
    }

    @Override
    public Map<Integer, DataType> parameterTypes() {
        Map<Integer, DataType> types = new HashMap<>(query.parameterTypes());
        types.putAll(assignedParameters);
        return types;
    }

    private Step plan(RowAction action, Target target, StatementContext context) {
        if (action.kind() == ActionKind.DELETE) {
            return new Step(action.kind(), null);
        }
        return new Step(action.kind(), new RowAssembler(target.snapshot(), action.sources(), query.types(), context));
    }

    private Consumer<Batch> newSink(RowWriter writer) {
        List<Consumer<Batch>> sinks = steps.stream()
                .map(step -> step.newSink(writer, handlePositions))
                .toList();
        return actionPosition.isEmpty() ? sinks.get(0) : batch -> route(batch, sinks);
    }

    private void route(Batch batch, List<Consumer<Batch>> sinks) {
        int[] chosen = ((IntVector) batch.column(actionPosition.getAsInt()).flatten()).values();
        int[] rows = new int[batch.size()];
        for (int action = 0; action < sinks.size(); action++) {
            int count = 0;
            for (int row = 0; row < rows.length; row++) {
                if (chosen[row] == action) {
                    rows[count++] = row;
                }
            }
            if (count > 0) {
                sinks.get(action).accept(count == rows.length ? batch : batch.gather(rows, count));
            }
        }
    }

    /** An action, with what makes its new rows unless it deletes. */
    private record Step(ActionKind kind, @Nullable RowAssembler assembler) {
        Consumer<Batch> newSink(RowWriter writer, List<Integer> handlePositions) {
            if (assembler == null) {
                return batch -> writer.delete(batch.project(handlePositions));
            }
            UnaryOperator<Batch> rows = assembler.compile();
            return kind == ActionKind.INSERT
                    ? batch -> writer.insert(rows.apply(batch))
                    : batch -> writer.update(batch.project(handlePositions), rows.apply(batch));
        }

        RemoteChange.Action toRemote() {
            return new RemoteChange.Action(kind, assembler == null ? List.of() : assembler.values());
        }
    }
}
