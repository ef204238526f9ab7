package io.lakehouse.planner.physical;

import io.lakehouse.execution.evaluation.ConstantFolder;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Case;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.plan.WindowCall;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Measure;
import io.lakehouse.planner.optimizer.logical.Window;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Translates aggregates and windows. */
final class GroupingTranslator {
    /** Stands for the position of a row's grouping set, which no logical column holds. */
    private static final int SET_COLUMN = Integer.MAX_VALUE;

    private GroupingTranslator() {}

    static Translated aggregate(Aggregate aggregate, Translated input, RepeatedAggregates repeats) {
        Map<Column, Integer> keyPositions = new HashMap<>();
        for (int i = 0; i < aggregate.keys().size(); i++) {
            keyPositions.putIfAbsent(aggregate.keys().get(i), i);
        }
        PlanNode own = new PlanNode.Aggregate(
                input.node(),
                input.positionsOf(aggregate.keys()),
                Lists.map(aggregate.sets(), set -> Lists.map(set, key -> keyPositions.getOrDefault(key, -1))),
                Lists.map(aggregate.calls(), input::call));
        PlanNode node = repeats.share(aggregate, own);
        List<Column> columns = Lists.concat(aggregate.keys(), Lists.map(aggregate.calls(), Measure::result));
        if (aggregate.hasOneSet() && aggregate.groupings().isEmpty()) {
            return new Translated(node, columns);
        }
        Column set = new Column(SET_COLUMN, DataType.INTEGER);
        return new Translated(node, Lists.concat(columns, List.of(set)))
                .compute(columns, Lists.map(aggregate.groupings(), grouping -> valueOf(grouping, aggregate, set)));
    }

    private static Assignment valueOf(Aggregate.Grouping grouping, Aggregate aggregate, Column set) {
        List<Expression.When> branches = new ArrayList<>();
        List<List<Column>> sets = aggregate.sets();
        for (int i = 1; i < sets.size(); i++) {
            Expression isThisSet = Terms.equal(set, new Literal(DataType.INTEGER, i));
            branches.add(new Expression.When(isThisSet, bits(grouping, sets.get(i))));
        }
        Expression first = bits(grouping, sets.get(0));
        return new Assignment(grouping.result(), branches.isEmpty() ? first : new Case(branches, first));
    }

    private static Expression bits(Aggregate.Grouping grouping, List<Column> set) {
        long bits = 0;
        for (Column key : grouping.keys()) {
            bits = (bits << 1) | (set.contains(key) ? 0 : 1);
        }
        return ConstantFolder.fold(
                Expressions.cast(Terms.bigint(bits), grouping.result().type()));
    }

    static Translated window(Window window, Translated input) {
        PlanNode node = new PlanNode.Window(
                input.node(),
                input.positionsOf(window.partition()),
                input.sortKeys(window.order()),
                Lists.map(
                        window.values(),
                        value -> new WindowCall(input.call(value.call()), value.frame(), value.ignoreNulls())));
        return new Translated(node, Lists.concat(input.columns(), Lists.map(window.values(), Window.Value::result)));
    }
}
