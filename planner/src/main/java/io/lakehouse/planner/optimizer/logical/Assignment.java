package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import java.util.List;
import java.util.function.UnaryOperator;

/** A new column and the value that it holds. */
public record Assignment(Column column, Expression value) {
    /** Replaces each of the columns by its value. */
    public static Substitution inlining(List<Assignment> assignments) {
        return Substitution.of(Lists.map(assignments, Assignment::column), Lists.map(assignments, Assignment::value));
    }

    public Assignment map(UnaryOperator<Expression> rewrite) {
        return new Assignment(column, rewrite.apply(value));
    }
}
