package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.List;

/** A {@link Sort} and the {@link Limit} above it, as one step. */
public record TopRows(Relation input, List<Ordering> keys, Expression offset, Expression count)
        implements Relation.Unary {
    @Override
    public List<Column> output() {
        return input.output();
    }

    @Override
    public TopRows withInput(Relation newInput) {
        return new TopRows(newInput, keys, offset, count);
    }

    @Override
    public List<Expression> expressions() {
        return Lists.map(keys, Ordering::column);
    }
}
