package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Sort;
import io.lakehouse.planner.optimizer.logical.TopRows;
import io.lakehouse.planner.optimizer.scalar.Traits;

/** Tells a sort under a limit how many rows are wanted, so that it keeps only those. */
public final class TopN {
    private TopN() {}

    public static Relation apply(Relation relation) {
        return relation.rewriteUpwards(node -> node instanceof Limit limit ? push(limit) : node);
    }

    private static Relation push(Limit limit) {
        if (limit.input() instanceof Compute compute) {
            return compute.withInput(push(limit.withInput(compute.input())));
        }
        if (limit.input() instanceof Sort sort && !Traits.isNullLiteral(limit.count())) {
            return new TopRows(sort.input(), sort.keys(), limit.offset(), limit.count());
        }
        return limit;
    }
}
