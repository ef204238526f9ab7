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
    private static final Set<String> RANKS = Set.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist");

    private final List<SqlNode> columns;
    private final Terms terms;
    private final SqlNode partitioning;

    Windows(PlanNode.Window node, List<SqlNode> columns, Terms terms) {
        this.columns = columns;
        this.terms = terms;
        List<DataType> types = node.input().types();
        node.partitionBy().forEach(column -> Types.requireComparable(types.get(column)));
        List<SqlNode> keys = node.partitionBy().stream().map(columns::get).toList();
        List<SqlNode> order = Queries.order(node.orderBy(), columns, types).stream()
                .map(Block.Order::toSql)
                .toList();
        // Spark wants an order for most functions. By a constant, all rows are peers.
        partitioning = Syntax.form(
                (keys.isEmpty() ? "?" : "PARTITION BY ? ") + "ORDER BY ?",
                Syntax.joined(",", keys),
                Syntax.joined(",", order.isEmpty() ? List.of(Syntax.TRUE) : order));
    }

    SqlNode render(WindowCall window) {
        AggregateCall call = window.call();
        String name = call.function().name();
        List<SqlNode> arguments =
                new ArrayList<>(call.arguments().stream().map(columns::get).toList());
        if (RANKS.contains(name) || Set.of("ntile", "lag", "lead").contains(name)) {
            int count = name.equals("ntile") ? 0 : 1;
            if (arguments.size() > count) {
                arguments.set(count, Syntax.cast(arguments.get(count), DataType.INTEGER));
            }
            SqlNode value = Syntax.form("? OVER (?)", picking(window, arguments), partitioning);
            return Syntax.cast(value, call.function().resultType());
        }
        SqlNode frame = frame(window.frame());
        UnaryOperator<SqlNode> over = function -> Syntax.form("? OVER (? ?)", function, partitioning, frame);
        if (name.equals("first_value") || name.equals("last_value")) {
            return over.apply(picking(window, arguments));
        }
        if (call.distinct()) {
            throw Refusal.of("DISTINCT in a window");
        }
        return Aggregates.render(call, columns, over);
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
        String unit = frame.unit() == WindowFrame.Unit.ROWS ? "ROWS" : "RANGE";
        return Syntax.form(unit + " BETWEEN " + bound(frame.start()) + " AND " + bound(frame.end()));
    }

    private String bound(WindowFrame.Bound bound) {
        if (bound.direction() == WindowFrame.Direction.CURRENT_ROW) {
            return "CURRENT ROW";
        }
        Expression offset = bound.offset();
        if (offset == null) {
            return "UNBOUNDED " + bound.direction();
        }
        long rows = Queries.count(offset, terms).orElseThrow(() -> Refusal.of("a window frame with a null offset"));
        return rows + " " + bound.direction();
    }
}
