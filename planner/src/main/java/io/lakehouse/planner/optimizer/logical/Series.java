package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import java.util.List;
import java.util.function.UnaryOperator;

/** The integers from {@code start} to {@code stop}, both included. The three bounds read no columns. */
public record Series(Column column, Expression start, Expression stop, Expression step) implements Relation.Leaf {
    @Override
    public List<Column> output() {
        return List.of(column);
    }

    @Override
    public List<Expression> expressions() {
        return List.of(start, stop, step);
    }

    @Override
    public Series mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Series(column, rewrite.apply(start), rewrite.apply(stop), rewrite.apply(step));
    }
}
