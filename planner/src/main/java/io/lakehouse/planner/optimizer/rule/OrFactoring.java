package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.Disjunctions;
import io.lakehouse.planner.optimizer.scalar.Lists;

/** Takes the terms that all branches of an OR share out of it, where they can serve as join keys and scan filters. */
public final class OrFactoring {
    private OrFactoring() {}

    public static Relation apply(Relation relation) {
        return relation.rewriteUpwards(OrFactoring::factor);
    }

    private static Relation factor(Relation relation) {
        if (relation instanceof Filter filter) {
            return Filter.of(filter.input(), Lists.flatMap(filter.conditions(), Disjunctions::factor));
        }
        return relation instanceof Join join
                ? join.withConditions(Lists.flatMap(join.conditions(), Disjunctions::factor))
                : relation;
    }
}
