package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each input row once for every position in the longest of its arrays or maps.
 *
 * @param elements a column for each array's element, and two for each map's key and value
 * @param ordinality the position, counted from 1, if it is wanted
 * @param outer whether a row with no elements is kept, with nulls for them
 */
public record Unnest(
        Relation input,
        List<Column> collections,
        List<Column> elements,
        @Nullable Column ordinality,
        boolean outer) implements Relation.Unary {

    public List<Column> added() {
        return ordinality == null ? elements : Lists.concat(elements, List.of(ordinality));
    }

    @Override
    public List<Column> output() {
        return Lists.concat(input.output(), added());
    }

    @Override
    public Unnest withInput(Relation newInput) {
        return new Unnest(newInput, collections, elements, ordinality, outer);
    }

    @Override
    public List<Expression> expressions() {
        return List.copyOf(collections);
    }
}
