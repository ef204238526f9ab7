package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/**
 * A run of the input's rows. The bounds are BIGINT and read no columns; a null count is no limit.
 */
public record Limit(Relation input, Expression offset, Expression count) implements Relation.Unary {
    /** The most rows that this yields, if a literal says so. */
    public OptionalLong knownCount() {
        return Traits.longValue(count);
    }

    @Override
    public List<Column> output() {
        return input.output();
    }

    @Override
    public Limit withInput(Relation newInput) {
        return new Limit(newInput, offset, count);
    }

    @Override
    public List<Expression> expressions() {
        return List.of(offset, count);
    }

    @Override
    public Limit mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Limit(input, rewrite.apply(offset), rewrite.apply(count));
    }
}
