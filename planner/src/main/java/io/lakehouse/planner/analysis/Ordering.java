package io.lakehouse.planner.analysis;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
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
        if (limit != null && FormNode.formOf(limit) instanceof Form.WithTies ties) {
            return withTies(input, order, skipped, ties.count(), context);
        }
        RexNode kept = count(limit, context, "LIMIT");
        if (Stream.of(skipped, kept).filter(Objects::nonNull).allMatch(Traits::standsAlone)) {
            return LogicalSort.create(input, RelCollations.of(order), skipped, kept);
        }
        RelNode limited = byRowNumber(WindowBinder.numbered(input, List.of(), order), skipped, kept, context.scalars());
        return order.isEmpty() ? limited : LogicalSort.create(limited, RelCollations.of(order), null, null);
    }

    /** A row is kept if the first of its peers is. */
    private RelNode withTies(
            RelNode input, List<RelFieldCollation> order, @Nullable RexNode skipped, SqlNode count, Context context) {
        if (order.isEmpty()) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, count, "WITH TIES needs an ORDER BY");
        }
        Scalars scalars = context.scalars();
        RexNode zero = Scalars.constant(DataType.BIGINT, 0L);
        RexNode kept = scalars.call(
                "coalesce",
                count,
                requireNonNull(count(count, context, "FETCH")),
                Scalars.constant(DataType.BIGINT, Long.MAX_VALUE));
        RelNode ranked = WindowBinder.ranked(input, order);
        RexNode rank = Relations.lastColumn(ranked);
        if (skipped != null) {
            rank = scalars.call(OperatorNames.MINUS, count, rank, scalars.call("coalesce", count, skipped, zero));
        }
        List<RexNode> bounds = List.of(
                scalars.call(OperatorNames.GREATER, count, kept, zero),
                scalars.call(OperatorNames.LESS_OR_EQUAL, count, rank, kept));
        RelNode tied = Relations.filter(ranked, scalars.and(bounds, count), Set.of());
        return new Ordering(keys, offset, null).apply(tied, order, context);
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
