package io.lakehouse.planner.analysis;

import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/** The ORDER BY, OFFSET and LIMIT of a query. */
record Ordering(
        List<SortItem> keys,
        @Nullable SqlNode offset,
        @Nullable SqlNode limit) {
    static final Ordering NONE = new Ordering(List.of(), null, null);

    static Ordering of(SqlOrderBy clause) {
        return new Ordering(clause.orderList.stream().map(SortItem::of).toList(), clause.offset, clause.fetch);
    }

    /** Sorts and limits a relation, given the columns that the keys came to mean. */
    RelNode apply(RelNode input, List<RelFieldCollation> order, Context context) {
        if (equals(NONE)) {
            return input;
        }
        return LogicalSort.create(
                input, RelCollations.of(order), count(offset, context, "OFFSET"), count(limit, context, "LIMIT"));
    }

    private static @Nullable RexNode count(@Nullable SqlNode node, Context context, String clause) {
        return node == null
                ? null
                : QueryBinder.rowCount(
                        ExpressionBinder.bindAlone(node, context, clause), node, context.scalars(), clause);
    }
}
