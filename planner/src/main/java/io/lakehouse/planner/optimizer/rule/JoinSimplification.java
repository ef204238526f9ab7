package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.planner.optimizer.logical.Cardinality;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.scalar.Terms;

/** Replaces a join by a simpler kind, and drops work that its result cannot depend on. */
public final class JoinSimplification {
    private JoinSimplification() {}

    public static Relation apply(Relation relation) {
        return relation.rewriteUpwards(node -> node instanceof Join join ? simplify(join) : node);
    }

    private static Relation simplify(Join join) {
        if (join.type() == JoinType.SINGLE && Cardinality.matchesAtMostOnce(join)) {
            return simplify(join.withType(JoinType.LEFT));
        }
        if (join.type() == JoinType.LEFT && join.conditions().isEmpty() && Cardinality.exactlyOneRow(join.right())) {
            return simplify(join.withType(JoinType.INNER));
        }
        if (join.type() == JoinType.INNER && Rows.isUnit(join.left())) {
            return Filter.of(join.right(), join.conditions());
        }
        if (!join.type().yieldsRightColumns() && join.expressions().isEmpty() && !(join.right() instanceof Limit)) {
            // An uncorrelated EXISTS is decided by the first row.
            return join.withSides(join.left(), new Limit(join.right(), Terms.bigint(0), Terms.bigint(1)));
        }
        return join;
    }
}
