package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.planner.optimizer.logical.Cardinality;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.scalar.Terms;
import java.util.List;

/** Replaces a join by a simpler kind, and drops work that its result cannot depend on. */
public final class JoinSimplification {
    private JoinSimplification() {}

    public static Relation apply(Relation relation) {
        return relation.rewriteUpwards(JoinSimplification::simplifyNode);
    }

    private static Relation simplifyNode(Relation node) {
        if (node instanceof Filter filter && filter.input() instanceof Join join && isUncorrelatedScalar(join)) {
            // As a relation of exactly one row, the value can be a join key, and be joined wherever it filters best.
            return filter.withInput(
                    Join.of(JoinType.INNER, join.left(), join.withSides(Rows.UNIT, join.right()), List.of()));
        }
        return node instanceof Join join ? simplify(join) : node;
    }

    private static boolean isUncorrelatedScalar(Join join) {
        return join.type() == JoinType.SINGLE && join.conditions().isEmpty() && !Rows.isUnit(join.left());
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
