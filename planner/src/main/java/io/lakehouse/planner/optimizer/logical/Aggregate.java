package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * One row for each group of each grouping set. The keys keep their column numbers, and are null in the rows of a set
 * that lacks them. An empty set yields its one row even from no input.
 *
 * @param sets at least one; together they hold exactly the keys
 */
public record Aggregate(
        Relation input, List<Column> keys, List<List<Column>> sets, List<Measure> calls, List<Grouping> groupings)
        implements Relation.Unary {
    /** SQL's {@code GROUPING}: a bit for each key, the last one lowest, set where the row's set lacks that key. */
    public record Grouping(Column result, List<Column> keys) {}

    public static Aggregate of(Relation input, List<Column> keys, List<Measure> calls) {
        List<Column> distinctKeys = Lists.distinct(keys);
        return new Aggregate(input, distinctKeys, List.of(distinctKeys), calls, List.of());
    }

    public static Aggregate distinct(Relation input, List<Column> keys) {
        return of(input, keys, List.of());
    }

    public boolean hasOneSet() {
        return sets.size() == 1;
    }

    /** Whether it always yields exactly one row. */
    public boolean isGlobal() {
        return hasOneSet() && keys.isEmpty();
    }

    public boolean hasEmptySet() {
        return Lists.any(sets, List::isEmpty);
    }

    /** The keys that every set groups by. */
    public List<Column> commonKeys() {
        return Lists.filter(keys, key -> Lists.all(sets, set -> set.contains(key)));
    }

    /** Also groups every set by these columns. */
    public Aggregate withMoreKeys(List<Column> more) {
        List<List<Column>> widened = Lists.map(sets, set -> Lists.distinct(Lists.concat(set, more)));
        return new Aggregate(input, Lists.distinct(Lists.concat(keys, more)), widened, calls, groupings);
    }

    public Aggregate withResults(List<Measure> newCalls, List<Grouping> newGroupings) {
        return new Aggregate(input, keys, sets, newCalls, newGroupings);
    }

    @Override
    public List<Column> output() {
        List<Column> output = Lists.concat(keys, Lists.map(calls, Measure::result));
        output.addAll(Lists.map(groupings, Grouping::result));
        return output;
    }

    @Override
    public Aggregate withInput(Relation newInput) {
        return new Aggregate(newInput, keys, sets, calls, groupings);
    }

    @Override
    public List<Expression> expressions() {
        List<Expression> columns = new ArrayList<>(keys);
        calls.forEach(call -> columns.addAll(call.reads()));
        return columns;
    }
}
