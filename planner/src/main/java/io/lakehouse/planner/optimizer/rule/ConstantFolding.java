package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Simplifier;

/** Simplifies every expression of the plan; see {@link Simplifier}. */
public final class ConstantFolding {
    private ConstantFolding() {}

    public static Relation apply(Relation relation) {
        return relation.rewriteUpwards(ConstantFolding::simplify);
    }

    private static Relation simplify(Relation relation) {
        if (relation instanceof Filter filter) {
            return Filter.of(filter.input(), Simplifier.conditions(filter.conditions()));
        }
        Relation simplified = relation.mapExpressions(Simplifier::simplify);
        return simplified instanceof Join join
                ? join.withConditions(Lists.flatMap(join.conditions(), Expressions::conjuncts))
                : simplified;
    }
}
