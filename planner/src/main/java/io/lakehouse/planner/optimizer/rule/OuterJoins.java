package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.List;

/** Turns an outer join into a simpler one when the predicates above it discard the rows that it pads with nulls. */
final class OuterJoins {
    private OuterJoins() {}

    static Join narrow(Join join, List<Expression> predicates) {
        if (predicates.isEmpty() || (join.type() != JoinType.LEFT && join.type() != JoinType.FULL)) {
            return join;
        }
        boolean needsRight = rejectNulls(predicates, join.right());
        if (join.type() == JoinType.LEFT) {
            return needsRight ? join.withType(JoinType.INNER) : join;
        }
        if (rejectNulls(predicates, join.left())) {
            return join.withType(needsRight ? JoinType.INNER : JoinType.LEFT);
        }
        return needsRight
                ? Join.of(JoinType.LEFT, /* left= */ join.right(), /* right= */ join.left(), join.conditions())
                : join;
    }

    private static boolean rejectNulls(List<Expression> predicates, Relation side) {
        ColumnSet columns = side.columns();
        return Lists.any(predicates, predicate -> Traits.rejectsNulls(predicate, columns));
    }
}
