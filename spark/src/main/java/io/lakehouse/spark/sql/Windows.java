package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.plan.WindowCall;
import io.lakehouse.execution.plan.WindowFrame;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;

/** Functions over the partitions of one window node. */
final class Windows {
    private static final Set<String> RANKS = Set.of("rank", "dense_rank", "percent_rank", "cume_dist");

    private final Aggregates.Input input;
    private final Terms terms;
    private final boolean isOrdered;
    private final SqlNode partitioning;

    /** For what depends on the positions of rows. Without an order of the window's, they keep the one they came in. */
    private final SqlNode byPosition;

    Windows(PlanNode.Window node, Block block, Terms terms) {
        List<SqlNode> columns = block.columns;
        List<DataType> types = node.input().types();
        this.input = new Aggregates.Input(columns, types, block.constantValues(), block.order);
        this.terms = terms;
        node.partitionBy().forEach(column -> Types.requireComparable(types.get(column)));
        List<SqlNode> keys = node.partitionBy().stream().map(columns::get).toList();
        List<Block.Order> order = Queries.order(node.orderBy(), columns, types);
        isOrdered = !order.isEmpty();
        partitioning = specification(keys, order);
        byPosition = isOrdered ? partitioning : specification(keys, block.order);
    }

    /** Spark wants an order for most functions. By a constant, all rows are peers. */
    private static SqlNode specification(List<SqlNode> keys, List<Block.Order> order) {
        List<SqlNode> entries = order.stream().map(Block.Order::toSql).toList();
        return Syntax.form(
                (keys.isEmpty() ? "?" : "PARTITION BY ? ") + "ORDER BY ?",
                Syntax.joined(",", keys),
                Syntax.joined(",", entries.isEmpty() ? List.of(Syntax.TRUE) : entries));
    }

    SqlNode render(WindowCall window) {
        AggregateCall call = window.call();
        String name = call.function().name();
        List<SqlNode> arguments = new ArrayList<>(
                call.arguments().stream().map(input.columns()::get).toList());
        if (RANKS.contains(name) || Set.of("row_number", "ntile", "lag", "lead").contains(name)) {
            int count = name.equals("ntile") ? 0 : 1;
            if (arguments.size() > count) {
                arguments.set(count, count(call, count, name.equals("ntile") ? 1 : -Integer.MAX_VALUE));
            }
            SqlNode value = Syntax.form(
                    "? OVER (?)", picking(window, arguments), RANKS.contains(name) ? partitioning : byPosition);
            return Syntax.cast(value, call.function().resultType());
        }
        SqlNode frame = frame(window.frame());
        UnaryOperator<SqlNode> over = function -> Syntax.form("? OVER (? ?)", function, byPosition, frame);
        if (Set.of("first_value", "last_value", "nth_value").contains(name)) {
            if (arguments.size() > 1) {
                arguments.set(1, count(call, 1, 1));
            }
            return over.apply(picking(window, arguments));
        }
        if (call.distinct()) {
            throw Refusal.of("DISTINCT in a window");
        }
        return Aggregates.ofWindow(call, input, over);
    }

    private SqlNode count(AggregateCall call, int argument, int least) {
        long count = ((Number) input.requireConstant(call, argument)).longValue();
        if (count < least || count > Integer.MAX_VALUE) {
            throw Refusal.of(call.function().name() + " with the count " + count);
        }
        return Syntax.number(count);
    }

    private static SqlNode picking(WindowCall window, List<SqlNode> arguments) {
        if (window.call().hasFilter()) {
            throw Refusal.of(window.call().function().name() + " with FILTER");
        }
        SqlNode function = Syntax.function(window.call().function().name(), arguments);
        return window.ignoreNulls() ? Syntax.form("? IGNORE NULLS", function) : function;
    }

    private SqlNode frame(WindowFrame frame) {
        boolean hasOffset = frame.start().offset() != null || frame.end().offset() != null;
        if (frame.exclusion() != WindowFrame.Exclusion.NO_OTHERS
                || (hasOffset && frame.unit() != WindowFrame.Unit.ROWS)) {
            throw Refusal.of("a window frame with EXCLUDE, or with an offset that does not count ROWS");
        }
        if (position(frame.start()) > position(frame.end())) {
            throw Refusal.of("a window frame that ends before it starts");
        }
        if (!isOrdered && frame.unit() != WindowFrame.Unit.ROWS) {
            return Syntax.form("ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING");
        }
        String unit = frame.unit() == WindowFrame.Unit.ROWS ? "ROWS" : "RANGE";
        return Syntax.form(unit + " BETWEEN " + bound(frame.start()) + " AND " + bound(frame.end()));
    }

    private String bound(WindowFrame.Bound bound) {
        if (bound.direction() == WindowFrame.Direction.CURRENT_ROW) {
            return "CURRENT ROW";
        }
        return (bound.offset() == null ? "UNBOUNDED" : Math.abs(position(bound))) + " " + bound.direction();
    }

    /** In rows after the current one. */
    private long position(WindowFrame.Bound bound) {
        if (bound.direction() == WindowFrame.Direction.CURRENT_ROW) {
            return 0;
        }
        Expression offset = bound.offset();
        long rows = offset == null
                ? Long.MAX_VALUE
                : Limits.rows(offset, terms)
                        .filter(count -> count <= Integer.MAX_VALUE)
                        .orElseThrow(() -> Refusal.of("a window frame whose offset is null or not an INT"));
        return bound.direction() == WindowFrame.Direction.PRECEDING ? -rows : rows;
    }
}
