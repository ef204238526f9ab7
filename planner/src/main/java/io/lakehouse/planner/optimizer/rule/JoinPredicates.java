package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Disjunctions;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.ArrayList;
import java.util.List;

/**
 * Where the predicates in and above a join belong.
 *
 * @param left filters the left side
 * @param right filters the right side
 * @param conditions the join's own
 * @param above filters the join's result
 */
record JoinPredicates(
        List<Expression> left, List<Expression> right, List<Expression> conditions, List<Expression> above) {
    static JoinPredicates place(Join join, List<Expression> predicates) {
        JoinPredicates placed =
                new JoinPredicates(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        JoinType type = join.type();
        ColumnSet left = join.left().columns();
        ColumnSet right = join.right().columns();
        ColumnSet filterableLeft = type.dropsUnmatchedLeft() ? left : ColumnSet.EMPTY;
        ColumnSet filterableRight = type == JoinType.FULL ? ColumnSet.EMPTY : right;
        for (Expression condition : join.conditions()) {
            placed.place(condition, filterableLeft, filterableRight, placed.conditions);
        }
        for (Expression predicate : predicates) {
            if (type == JoinType.INNER) {
                placed.place(predicate, left, right, placed.conditions);
            } else if (type == JoinType.FULL) {
                placed.above.add(predicate);
            } else if (left.covers(predicate)) {
                placed.left.add(predicate);
            } else {
                placed.place(predicate, left, ColumnSet.EMPTY, placed.above);
            }
        }
        return placed;
    }

    private void place(Expression predicate, ColumnSet leftColumns, ColumnSet rightColumns, List<Expression> rest) {
        if (Traits.isVolatile(predicate)) {
            rest.add(predicate);
        } else if (!leftColumns.isEmpty() && leftColumns.covers(predicate)) {
            left.add(predicate);
        } else if (!rightColumns.isEmpty() && rightColumns.covers(predicate)) {
            right.add(predicate);
        } else if (!rest.contains(predicate)) {
            rest.add(predicate);
            left.addAll(Disjunctions.implied(predicate, leftColumns));
            right.addAll(Disjunctions.implied(predicate, rightColumns));
        }
    }
}
