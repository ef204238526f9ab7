package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT while it is being put together. The clauses are in terms of {@link #from}, and {@link #columns} is what
 * the plan's node gives.
 */
final class Block {
    final SqlNode from;
    final List<SqlNode> where = new ArrayList<>();
    List<SqlNode> columns;
    List<SqlNode> groupBy = List.of();
    List<Order> order = List.of();

    @Nullable
    SqlNode offset;

    @Nullable
    SqlNode limit;

    /** Whether it groups, limits or has windows, so that a further clause would come too early. */
    boolean closed;

    /** The columns that are constants, which some functions need to see as such. */
    final IdentityHashMap<SqlNode, Expression.Literal> constants = new IdentityHashMap<>();

    /** An entry of ORDER BY. */
    record Order(SqlNode key, boolean descending, boolean nullsFirst) {
        SqlNode toSql() {
            return Syntax.form("? " + (descending ? "DESC" : "ASC") + " NULLS " + (nullsFirst ? "FIRST" : "LAST"), key);
        }
    }

    Block(SqlNode from, List<SqlNode> columns) {
        this.from = from;
        this.columns = columns;
    }

    /** Reads a query whose columns have the names that {@link #select} gives. */
    static Block over(SqlNode query, String alias, int width) {
        List<SqlNode> columns = IntStream.range(0, width)
                .mapToObj(column -> Syntax.name(alias, columnName(column)))
                .toList();
        return new Block(Syntax.as(query, alias), columns);
    }

    static String columnName(int column) {
        return "c" + column;
    }

    /** Whether an expression can name its columns any number of times at no cost. */
    boolean isPlain() {
        return !closed
                && columns.stream()
                        .allMatch(column -> column instanceof SqlIdentifier || constants.containsKey(column));
    }

    /** The value of each column that is a constant other than null, by its position. */
    Map<Integer, Object> constantValues() {
        Map<Integer, Object> values = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            Expression.Literal constant = constants.get(columns.get(i));
            if (constant != null && constant.value() != null) {
                values.put(i, constant.value());
            }
        }
        return values;
    }

    /** The same rows in the same order, read from this block as a subquery. */
    Block nested(String alias) {
        List<SqlNode> items = new ArrayList<>(columns);
        order.forEach(entry -> items.add(entry.key()));
        boolean needsOrder = limit != null || offset != null;
        Block outer = over(select(items, needsOrder), alias, items.size());
        List<Order> outerOrder = new ArrayList<>();
        for (Order entry : order) {
            SqlNode key = outer.columns.get(columns.size() + outerOrder.size());
            outerOrder.add(new Order(key, entry.descending(), entry.nullsFirst()));
        }
        outer.order = outerOrder;
        outer.columns = outer.columns.subList(0, columns.size());
        return outer;
    }

    SqlNode select() {
        return select(columns, true);
    }

    /** SQL has no SELECT of nothing, so an empty list gets a constant. */
    SqlNode select(List<SqlNode> items, boolean ordered) {
        List<SqlNode> named = new ArrayList<>();
        for (SqlNode item : items.isEmpty() ? List.of(Syntax.TRUE) : items) {
            named.add(Syntax.as(item, columnName(named.size())));
        }
        SqlSelect select = new SqlSelect(
                Syntax.NOWHERE,
                null,
                Syntax.list(named),
                from,
                null,
                null,
                null,
                null,
                null,
                null,
                offset,
                limit,
                null);
        select.setWhere(where.isEmpty() ? null : Syntax.and(where));
        select.setGroupBy(groupBy.isEmpty() ? null : Syntax.list(groupBy));
        if (ordered && !order.isEmpty()) {
            select.setOrderBy(Syntax.list(order.stream().map(Order::toSql).toList()));
        }
        return select;
    }
}
