package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.statement.Nodes;
import io.lakehouse.planner.statement.PlannedQuery;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.write.RowWriter;
import io.lakehouse.storage.write.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** An UPDATE, DELETE or MERGE as a query that gives each row's handle and new values, and the actions on those rows. */
final class RowChangePlan implements ChangePlan {
    private final PlannedQuery query;
    private final List<Integer> handlePositions;
    private final List<Function<RowWriter, Consumer<Batch>>> actions;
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
        this.actions =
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
    public List<String> explain() {
        return query.explain();
    }

    @Override
    public Map<Integer, DataType> parameterTypes() {
        Map<Integer, DataType> types = new HashMap<>(query.parameterTypes());
        types.putAll(assignedParameters);
        return types;
    }

    private Function<RowWriter, Consumer<Batch>> plan(RowAction action, Target target, StatementContext context) {
        if (action.kind() == RowAction.Kind.DELETE) {
            return writer -> batch -> writer.delete(batch.project(handlePositions));
        }
        RowAssembler assembler = new RowAssembler(target.snapshot(), action.sources(), query.types(), context);
        return writer -> {
            UnaryOperator<Batch> rows = assembler.compile();
            return action.kind() == RowAction.Kind.INSERT
                    ? batch -> writer.insert(rows.apply(batch))
                    : batch -> writer.update(batch.project(handlePositions), rows.apply(batch));
        };
    }

    private Consumer<Batch> newSink(RowWriter writer) {
        List<Consumer<Batch>> sinks =
                actions.stream().map(action -> action.apply(writer)).toList();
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
}
