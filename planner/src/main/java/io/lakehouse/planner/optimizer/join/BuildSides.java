package io.lakehouse.planner.optimizer.join;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.estimate.Estimator;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.storage.type.Layout;

/** Has each join hold its smaller side in memory, judged by estimated rows and the width of the columns. */
public final class BuildSides {
    /** The bytes that a row takes in a hash table, beyond its columns. */
    private static final int ROW_OVERHEAD = 32;

    private static final int FIXED_WIDTH = 8;
    private static final int VARIABLE_WIDTH = 24;

    private BuildSides() {}

    public static Relation apply(Relation relation, Estimator estimator) {
        Relation rewritten = relation.mapInputs(input -> apply(input, estimator));
        return relation instanceof Join join && prefersLeft(join, estimator)
                ? ((Join) rewritten).buildingLeft()
                : rewritten;
    }

    private static boolean prefersLeft(Join join, Estimator estimator) {
        if (join.type() == JoinType.SINGLE
                || join.type() == JoinType.MARK
                || !join.memberships().isEmpty()) {
            return false;
        }
        return bytes(join.left(), estimator) < bytes(join.right(), estimator);
    }

    private static double bytes(Relation relation, Estimator estimator) {
        int width = ROW_OVERHEAD;
        for (Column column : relation.output()) {
            boolean variable = column.type().layout() == Layout.BYTES
                    || column.type().kind().isNested();
            width += variable ? VARIABLE_WIDTH : FIXED_WIDTH;
        }
        return estimator.rows(relation) * width;
    }
}
