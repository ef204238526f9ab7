package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.ArrayList;
import java.util.List;

/**
 * A join's conditions, split into the equalities that a hash table can test and the rest.
 *
 * @param keys equalities whose left operand reads only the left side, and whose right operand only the right
 */
public record JoinKeys(List<Comparison> keys, List<Expression> residual) {
    public static JoinKeys of(Join join) {
        ColumnSet left = join.left().columns();
        ColumnSet right = join.right().columns();
        List<Comparison> keys = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (Expression condition : join.conditions()) {
            Comparison.of(condition)
                    .filter(comparison -> comparison.isEquality() && !Traits.isVolatile(condition))
                    .flatMap(comparison -> comparison.oriented(left::owns, right::owns))
                    .ifPresentOrElse(keys::add, () -> residual.add(condition));
        }
        return new JoinKeys(keys, residual);
    }

    /** The right operands that are plain columns. */
    List<Expression> rightColumns() {
        return Lists.filter(Lists.map(keys, Comparison::right), Column.class::isInstance);
    }
}
