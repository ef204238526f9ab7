package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.List;

/** The input's rows in order. */
public record Sort(Relation input, List<Ordering> keys) implements Relation.Unary {
    @Override
    public List<Column> output() {
        return input.output();
    }

    @Override
    public Sort withInput(Relation newInput) {
        return new Sort(newInput, keys);
    }

    @Override
    public List<Expression> expressions() {
        return Lists.map(keys, Ordering::column);
    }
}
