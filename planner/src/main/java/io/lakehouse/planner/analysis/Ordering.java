package io.lakehouse.planner.analysis;

import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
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

    /** Sorts and limits a relation, given the columns that the keys came to mean. It may add columns at the end. */
    RelNode apply(RelNode input, List<RelFieldCollation> order, Context context) {
        if (equals(NONE)) {
            return input;
        }
        RexNode skipped = count(offset, context, "OFFSET");
        RexNode kept = count(limit, context, "LIMIT");
        if (Stream.of(skipped, kept).filter(Objects::nonNull).allMatch(Traits::standsAlone)) {
            return LogicalSort.create(input, RelCollations.of(order), skipped, kept);
        }
        RelNode limited = byRowNumber(WindowBinder.numbered(input, List.of(), order), skipped, kept, context.scalars());
        return order.isEmpty() ? limited : LogicalSort.create(limited, RelCollations.of(order), null, null);
    }

    /** For counts that come from a subquery or an enclosing query. A null count means that there is none. */
    private RelNode byRowNumber(RelNode numbered, @Nullable RexNode skipped, @Nullable RexNode kept, Scalars scalars) {
        SqlNode place = Objects.requireNonNullElse(limit, offset);
        RexNode zero = Scalars.constant(DataType.BIGINT, 0L);
        RexNode position = Relations.lastColumn(numbered);
        if (skipped != null) {
            position =
                    scalars.call(OperatorNames.MINUS, place, position, scalars.call("coalesce", place, skipped, zero));
        }
        RexNode last = Scalars.constant(DataType.BIGINT, Long.MAX_VALUE);
        if (kept != null) {
            last = scalars.call("coalesce", place, kept, last);
        }
        List<RexNode> bounds = List.of(
                scalars.call(OperatorNames.GREATER, place, position, zero),
                scalars.call(OperatorNames.LESS_OR_EQUAL, place, position, last));
        return Relations.filter(numbered, scalars.and(bounds, place), Set.of());
    }

    private static @Nullable RexNode count(@Nullable SqlNode node, Context context, String clause) {
        if (node == null) {
            return null;
        }
        RexNode value = new ExpressionBinder(Scope.empty(context), clause).bind(node);
        return QueryBinder.rowCount(value, node, context.scalars(), clause);
    }
}
