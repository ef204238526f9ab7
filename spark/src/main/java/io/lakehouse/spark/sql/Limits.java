package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** LIMIT and OFFSET. */
final class Limits {
    /** For the first rows of an order, each of Spark's tasks allocates room for twice the limit, whatever it is. */
    private static final long MAX_SORTED_ROWS = 10_000_000;

    private Limits() {}

    /** A number of rows, or empty for null. */
    static Optional<Long> rows(Expression count, Terms terms) {
        Expression.Literal constant = terms.constant(count).orElseThrow(() -> Refusal.of("the count " + count));
        Optional<Long> rows = Optional.ofNullable((Number) constant.value()).map(Number::longValue);
        if (rows.isPresent() && rows.get() < 0) {
            throw Refusal.of("a count of " + rows.get() + " rows");
        }
        return rows;
    }

    /** Takes an alias that is not in use. */
    static Block apply(Block block, long offset, Optional<Long> count, String alias) {
        long most = block.order.isEmpty() ? Integer.MAX_VALUE : MAX_SORTED_ROWS;
        if (count.map(rows -> rows > most - offset).orElse(offset > 0)) {
            return byPosition(block, offset, count, alias);
        }
        block.offset = offset == 0 ? null : Syntax.number(offset);
        block.limit = count.map(Syntax::number).orElse(null);
        block.closed = true;
        return block;
    }

    private static Block byPosition(Block block, long offset, Optional<Long> count, String alias) {
        List<SqlNode> order = block.order.stream().map(Block.Order::toSql).toList();
        int width = block.columns.size();
        block.columns = new ArrayList<>(block.columns);
        block.columns.add(Syntax.form(
                "count(*) OVER (ORDER BY ? ROWS UNBOUNDED PRECEDING) - ?",
                Syntax.joined(",", order.isEmpty() ? List.of(Syntax.TRUE) : order),
                Syntax.number(offset)));
        Block outer = block.nested(alias);
        outer.where.add(Syntax.form(
                "(? BETWEEN 1 AND ?)", outer.columns.get(width), Syntax.number(count.orElse(Long.MAX_VALUE))));
        outer.columns = outer.columns.subList(0, width);
        return outer;
    }
}
