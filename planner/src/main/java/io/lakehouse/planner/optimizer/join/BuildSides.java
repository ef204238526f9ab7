package io.lakehouse.planner.optimizer.join;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.estimate.Estimator;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.storage.type.Layout;
import java.util.List;

/** Has each join hold its smaller side in memory, judged by estimated rows and the width of the columns. */
public final class BuildSides {
    /** The bytes that a row takes in a hash table, beyond its columns. */
    private static final int ROW_OVERHEAD = 32;

    private static final int FIXED_WIDTH = 8;
    private static final int VARIABLE_WIDTH = 24;

    private final Estimator estimator;

    private BuildSides(Estimator estimator) {
        this.estimator = estimator;
    }

    public static Relation apply(Relation relation, List<Column> result, Estimator estimator) {
        return new BuildSides(estimator).choose(relation, ColumnSet.of(result));
    }

    /** Only the columns that are read above a side are held. */
    private Relation choose(Relation relation, ColumnSet readAbove) {
        ColumnSet read = relation instanceof With with
                ? readAbove.union(with.columnsRead())
                : readAbove.with(relation.expressions());
        Relation rewritten = relation.mapInputs(input -> choose(input, read));
        return relation instanceof Join join
                        && canBuildLeft(join)
                        && bytes(join.left(), read) < bytes(join.right(), read)
                ? ((Join) rewritten).buildingLeft()
                : rewritten;
    }

    private static boolean canBuildLeft(Join join) {
        return join.type() != JoinType.SINGLE
                && join.type() != JoinType.MARK
                && join.memberships().isEmpty();
    }

    private double bytes(Relation side, ColumnSet read) {
        int width = ROW_OVERHEAD;
        for (Column column : Lists.filter(side.output(), read::contains)) {
            boolean variable = column.type().layout() == Layout.BYTES
                    || column.type().kind().isNested();
            width += variable ? VARIABLE_WIDTH : FIXED_WIDTH;
        }
        return estimator.rows(side) * width;
    }
}
