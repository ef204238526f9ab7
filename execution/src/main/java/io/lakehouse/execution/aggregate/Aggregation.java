package io.lakehouse.execution.aggregate;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.relational.Projection;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts together the passes of hash aggregation that a {@link PlanNode.Aggregate} needs. Grouping sets and DISTINCT
 * become plain grouping of copied rows, so they run in parallel and spill like any other.
 */
public final class Aggregation {
    private final QueryContext context;
    private final PlanNode.Aggregate node;
    private final List<DataType> inputTypes;

    // The rows so far, their number of columns, and the pass that would finish them.
    private Operator rows;
    private int width;
    private Grouping pass;

    private Aggregation(QueryContext context, PlanNode.Aggregate node, Operator input) {
        this.context = context;
        this.node = node;
        inputTypes = node.input().types();
        rows = input;
        width = inputTypes.size();
        pass = new Grouping(
                node.keys(),
                node.keys().stream().map(inputTypes::get).toList(),
                node.calls().stream().map(this::measure).toList());
    }

    public static Operator create(QueryContext context, PlanNode.Aggregate node, Operator input) {
        return new Aggregation(context, node, input).assemble();
    }

    private Grouping.Measure measure(AggregateCall call) {
        BoundAggregate bound = BoundAggregate.forDistinctRows(call, inputTypes, context::checkCancelled);
        return new Grouping.Measure(bound.accumulators(), bound.columns(), call.filter(), false, false);
    }

    private Operator assemble() {
        List<List<Integer>> sets = node.groupingSets();
        int keyCount = node.keys().size();
        boolean hasSets = sets.size() > 1 || Set.copyOf(sets.get(0)).size() < keyCount;
        boolean hasDistinct = node.calls().stream().anyMatch(AggregateCall::distinct);
        if (hasSets && !hasDistinct) {
            groupByAllKeys();
        }
        if (hasSets) {
            copyForEachSet();
        }
        if (hasDistinct) {
            removeDuplicates();
        }
        Operator result = new HashAggregation(context, rows, pass, requiredKeys(hasSets));
        return hasSets ? moveSetLast(result) : result;
    }

    /** So that it is groups, not rows, that are copied for each set. */
    private void groupByAllKeys() {
        rows = new HashAggregation(context, rows, pass.writingStates(), null);
        pass = pass.mergingStates();
        width = pass.keys().size() + pass.measures().size();
    }

    /** The keys become those of the copy's set, with nulls for the others, and the number of the set. */
    private void copyForEachSet() {
        List<List<Expression>> copies = new ArrayList<>();
        for (List<Integer> set : node.groupingSets()) {
            List<Expression> keys = new ArrayList<>();
            for (int key = 0; key < pass.keys().size(); key++) {
                keys.add(columnOrNull(pass.keys().get(key), pass.keyTypes().get(key), set.contains(key)));
            }
            keys.add(new Expression.Literal(DataType.INTEGER, copies.size()));
            copies.add(keys);
        }
        List<Integer> keys = expand(copies);
        pass = new Grouping(keys, typesOf(copies.get(0)), pass.measures());
    }

    /**
     * Adds a pass that groups by the arguments of the DISTINCT calls too. Each set of such arguments gets its own copy
     * of the rows, in which the others are null, and a flag that is TRUE where it counts. The other calls are computed
     * in this pass, on the first copy, and merged in the last.
     */
    private void removeDuplicates() {
        List<DistinctInput> inputs = new ArrayList<>();
        List<Grouping.Measure> plain = new ArrayList<>();
        List<Integer> plainFilters = new ArrayList<>();
        for (int i = 0; i < node.calls().size(); i++) {
            Grouping.Measure measure = pass.measures().get(i);
            if (!node.calls().get(i).distinct()) {
                plain.add(measure.writingState());
                plainFilters.add(measure.filter());
            } else if (!inputs.contains(DistinctInput.of(measure))) {
                inputs.add(DistinctInput.of(measure));
            }
        }
        List<List<Expression>> copies = IntStream.range(0, inputs.size())
                .mapToObj(copy -> distinctCopy(inputs, plainFilters, copy))
                .toList();
        List<Integer> added = expand(copies);
        int addedKeys = added.size() - plain.size();
        for (int i = 0; i < plain.size() && inputs.size() > 1; i++) {
            plain.set(i, plain.get(i).withFilter(added.get(addedKeys + i)));
        }
        List<Integer> keys = new ArrayList<>(pass.keys());
        keys.addAll(added.subList(0, addedKeys));
        List<DataType> keyTypes = new ArrayList<>(pass.keyTypes());
        keyTypes.addAll(typesOf(copies.get(0).subList(0, addedKeys)));
        rows = new HashAggregation(context, rows, new Grouping(keys, keyTypes, plain), null);
        pass = passAfterDuplicates(inputs, keys.size());
    }

    /** The columns and flag of each distinct input, and then a filter for each plain call. */
    private List<Expression> distinctCopy(List<DistinctInput> inputs, List<Integer> plainFilters, int copy) {
        List<Expression> columns = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            for (int column : inputs.get(i).columns()) {
                columns.add(columnOrNull(column, inputTypes.get(column), i == copy));
            }
            columns.add(flag(inputs.get(i).filter(), i == copy));
        }
        plainFilters.forEach(filter -> columns.add(flag(filter, copy == 0)));
        return columns;
    }

    private Grouping passAfterDuplicates(List<DistinctInput> inputs, int firstStateColumn) {
        int keyCount = pass.keys().size();
        int stateColumn = firstStateColumn;
        List<Grouping.Measure> measures = new ArrayList<>();
        for (int i = 0; i < node.calls().size(); i++) {
            Grouping.Measure measure = pass.measures().get(i);
            if (node.calls().get(i).distinct()) {
                List<DistinctInput> earlier = inputs.subList(0, inputs.indexOf(DistinctInput.of(measure)));
                int first = keyCount
                        + earlier.stream()
                                .mapToInt(input -> input.columns().size() + 1)
                                .sum();
                int flag = first + measure.arguments().size();
                measures.add(new Grouping.Measure(
                        measure.accumulators(), Batches.positions(first, flag), flag, false, false));
            } else {
                measures.add(measure.mergingColumn(stateColumn++));
            }
        }
        return new Grouping(Batches.positions(0, keyCount), pass.keyTypes(), measures);
    }

    /** Copies the rows, and returns the positions of the added columns. */
    private List<Integer> expand(List<List<Expression>> copies) {
        rows = new Expansion(rows, copies);
        width += copies.get(0).size();
        return Batches.positions(width - copies.get(0).size(), width);
    }

    /** The keys of the empty sets, which have a row whatever the input. */
    private @Nullable Batch requiredKeys(boolean hasSets) {
        BatchBuilder keys = new BatchBuilder(pass.keyTypes(), 1);
        for (int set = 0; set < node.groupingSets().size(); set++) {
            if (node.groupingSets().get(set).isEmpty()) {
                List<@Nullable Object> row =
                        new ArrayList<>(Collections.nCopies(node.keys().size(), null));
                if (hasSets) {
                    row.add(set);
                }
                keys.appendValues(row);
            }
        }
        return keys.size() == 0 ? null : keys.build();
    }

    private Operator moveSetLast(Operator result) {
        int keyCount = node.keys().size();
        int setColumn = keyCount + node.calls().size();
        List<DataType> types = node.types();
        List<Expression> columns = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            int source = i < keyCount ? i : i + 1;
            columns.add(new Expression.Column(i == setColumn ? keyCount : source, types.get(i)));
        }
        return new Projection(result, columns, EvaluationContext.NONE);
    }

    private static Expression columnOrNull(int column, DataType type, boolean present) {
        return present ? new Expression.Column(column, type) : new Expression.Literal(type, null);
    }

    private static Expression flag(int filter, boolean counts) {
        if (!counts) {
            return Expression.Literal.FALSE;
        }
        return filter == AggregateCall.NO_FILTER
                ? Expression.Literal.TRUE
                : new Expression.Column(filter, DataType.BOOLEAN);
    }

    private static List<DataType> typesOf(List<Expression> expressions) {
        return expressions.stream().map(Expression::type).toList();
    }

    /** What a DISTINCT call reads. Calls that read the same share the work of removing duplicates. */
    private record DistinctInput(List<Integer> columns, int filter) {
        static DistinctInput of(Grouping.Measure measure) {
            return new DistinctInput(measure.arguments(), measure.filter());
        }
    }
}
