package io.lakehouse.planner.optimizer.subquery;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import java.util.List;

/**
 * Removes every lateral join, outermost first, after Neumann and Kemper, "Unnesting Arbitrary Queries" (2015).
 *
 * <p>The <i>domain</i> is the set of distinct values of the outer columns that the right side reads. The right side is
 * rewritten to answer for the whole domain at once, and joined back on those values, nulls included. The left side is
 * computed once and read for both the domain and the join.
 */
public final class DomainDecorrelation {
    private DomainDecorrelation() {}

    public static Relation apply(Relation relation, Identities identities) {
        if (!(relation instanceof Join join) || !join.isLateral()) {
            return relation.mapInputs(input -> apply(input, identities));
        }
        Relation left = apply(join.left(), identities);
        List<Column> outer = Lists.filter(left.output(), join.right().correlatedColumns()::contains);
        int id = identities.relation();
        DomainPushdown.Keyed right = new DomainPushdown(id, outer, identities).push(join.right());
        Join joined = join.withSides(
                        new SharedScan(id, left.output(), left.output()), apply(right.relation(), identities))
                .withConditions(Lists.concat(Terms.allNotDistinct(outer, right.keys()), join.conditions()));
        return new With(id, left, joined);
    }
}
