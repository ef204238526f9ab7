package io.lakehouse.planner.optimizer.join;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.optimizer.estimate.JoinGraph;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.List;

/**
 * A run of joins that may be reordered, taken apart.
 *
 * @param inputs what the inner joins join
 * @param predicates the conditions of those joins and of the filters between them
 * @param attachments innermost first, the semi, anti, mark and left joins whose left side is within the run. Each
 *     treats every left row on its own, so it can go anywhere above the inputs that it reads.
 */
record JoinRegion(List<Relation> inputs, List<Expression> predicates, List<Join> attachments) {
    static JoinRegion of(Join top) {
        JoinRegion region = new JoinRegion(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        region.add(top, ColumnSet.EMPTY, JoinGraph.MAX_INPUTS);
        return region;
    }

    static boolean canStartAt(Join join) {
        return join.type() != JoinType.FULL && join.type() != JoinType.SINGLE && !join.isVolatile();
    }

    /**
     * @param read the columns that the joins and filters above it read
     * @param room the size that {@code inputs} may reach
     */
    private void add(Relation relation, ColumnSet read, int room) {
        ColumnSet readBelow = read.with(relation.expressions());
        if (relation instanceof Filter filter && isInnerJoin(filter.input()) && !filter.isVolatile()) {
            add(filter.input(), readBelow, room);
            predicates.addAll(filter.conditions());
        } else if (!(relation instanceof Join join) || !canStartAt(join) || inputs.size() + 1 >= room) {
            inputs.add(relation);
        } else if (join.type() == JoinType.INNER) {
            add(join.left(), readBelow, room - 1);
            add(join.right(), readBelow, room);
            predicates.addAll(join.conditions());
        } else if (read.intersects(join.columns().minus(join.left().columns()))) {
            inputs.add(relation);
        } else {
            add(join.left(), readBelow, room);
            attachments.add(join);
        }
    }

    private static boolean isInnerJoin(Relation relation) {
        return relation instanceof Join join && join.type() == JoinType.INNER;
    }
}
