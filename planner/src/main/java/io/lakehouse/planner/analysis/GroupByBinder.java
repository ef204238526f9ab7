package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.util.ImmutableBitSet;

/** Binds a GROUP BY clause, and works out its grouping sets. */
final class GroupByBinder {
    private static final int MAX_SETS = 4096;

    private final Aggregation aggregation;
    private final List<SelectItem> items;
    private final Clause.Aliases aliases;
    private final ExpressionBinder binder;
    private final Map<Integer, RexNode> groupedItems = new HashMap<>();

    GroupByBinder(Aggregation aggregation, List<SelectItem> items) {
        this.aggregation = aggregation;
        this.items = items;
        this.aliases = new Clause.Aliases(items, true);
        this.binder = new ExpressionBinder(
                aggregation.inputScope(), Clause.plain("GROUP BY").withAliases(aliases));
    }

    /** Gives the aggregation its keys and sets. Returns the keys that are items of the select list, by position. */
    Map<Integer, RexNode> bind(SqlNodeList groupBy) {
        List<ImmutableBitSet> sets = List.of(ImmutableBitSet.of());
        for (SqlNode element : groupBy) {
            sets = product(sets, sets(element), element);
        }
        QuerySize.checkGrouping(sets.size(), ImmutableBitSet.union(sets).cardinality(), groupBy);
        aggregation.groupBy(ImmutableBitSet.ORDERING.sortedCopy(madeDistinct(sets, groupBy.get(0))));
        return groupedItems;
    }

    /** A set that is listed twice gives its rows twice. Calcite wants distinct sets, so a constant key marks a copy. */
    private List<ImmutableBitSet> madeDistinct(List<ImmutableBitSet> sets, SqlNode place) {
        Map<ImmutableBitSet, Integer> counts = new HashMap<>();
        List<ImmutableBitSet> distinct = new ArrayList<>();
        for (ImmutableBitSet set : sets) {
            int copy = counts.merge(set, 1, Integer::sum);
            if (copy > 1 && set.isEmpty()) {
                throw Places.error(
                        ErrorCode.UNSUPPORTED, place, "Listing the empty grouping set twice is not supported");
            }
            // No expression of the query can equal this one, since it would have been folded.
            Expression marker = new Expression.Coalesce(List.of(new Expression.Literal(DataType.INTEGER, copy)));
            distinct.add(copy == 1 ? set : set.set(aggregation.addKey(RexTranslator.toRex(marker, List.of()))));
        }
        return distinct;
    }

    /** GROUP BY ALL, given the positions of the items that it means. */
    Map<Integer, RexNode> bindItems(List<Integer> positions) {
        aggregation.groupBy(
                List.of(ImmutableBitSet.of(positions.stream().map(this::item).toList())));
        return groupedItems;
    }

    private List<ImmutableBitSet> sets(SqlNode element) {
        List<ImmutableBitSet> sets = new ArrayList<>();
        switch (element.getKind()) {
            case GROUPING_SETS -> ((SqlCall) element).getOperandList().forEach(inner -> sets.addAll(sets(inner)));
            case ROLLUP -> {
                sets.add(ImmutableBitSet.of());
                for (SqlNode level : ((SqlCall) element).getOperandList()) {
                    sets.add(sets.get(sets.size() - 1).union(keys(level)));
                }
            }
            case CUBE -> {
                List<ImmutableBitSet> cube = List.of(ImmutableBitSet.of());
                for (SqlNode dimension : ((SqlCall) element).getOperandList()) {
                    cube = product(cube, List.of(keys(dimension), ImmutableBitSet.of()), element);
                }
                sets.addAll(cube);
            }
            default -> sets.add(keys(element));
        }
        return sets;
    }

    private static List<ImmutableBitSet> product(
            List<ImmutableBitSet> left, List<ImmutableBitSet> right, SqlNode place) {
        if ((long) left.size() * right.size() > MAX_SETS) {
            throw Places.error(ErrorCode.LIMIT_EXCEEDED, place, "There are more than " + MAX_SETS + " grouping sets");
        }
        return left.stream().flatMap(set -> right.stream().map(set::union)).toList();
    }

    /** The keys of one expression, of a list in parentheses, or of {@code ()}. */
    private ImmutableBitSet keys(SqlNode element) {
        List<SqlNode> expressions = element instanceof SqlNodeList empty ? empty : List.of(element);
        if (FormNode.formOf(element) instanceof Form.Row row && row.names().isEmpty()) {
            expressions = row.values();
        }
        return ImmutableBitSet.of(expressions.stream().map(this::key).toList());
    }

    /** A name means a column of the input before it means an alias. */
    private int key(SqlNode expression) {
        int position = Literals.ordinal(expression, items.size(), "GROUP BY").orElse(-1);
        if (expression instanceof SqlIdentifier name
                && name.isSimple()
                && binder.scope().findHere(name.names, name) == null) {
            position = aliases.indexOf(name.getSimple(), name);
        }
        return position >= 0 ? item(position) : aggregation.addKey(binder.bind(expression));
    }

    private int item(int position) {
        return aggregation.addKey(groupedItems.computeIfAbsent(position, added -> binder.item(items, position)));
    }
}
