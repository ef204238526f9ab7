package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.planner.remote.RemoteQuery;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/**
 * Renders a plan as nested SELECTs. The plan has no correlation and no implicit casts left, so neither depends on how
 * Spark would have read the user's text.
 */
final class Queries {
    private final RemoteQuery query;
    private final Tables tables;
    private final boolean rechecks;
    private int aliases;

    Queries(RemoteQuery query, Tables tables) {
        this.query = query;
        this.tables = tables;
        this.rechecks = query.tables().stream()
                .anyMatch(table -> !table.snapshot().partitioning().isEmpty() && !Tables.isDelta(table));
    }

    String newAlias() {
        return "t" + aliases++;
    }

    Terms terms(Block block) {
        return new Terms(block.columns, query.evaluation());
    }

    Block render(PlanNode node) {
        if (node instanceof PlanNode.Scan scan) {
            return scan(scan, tables.pinned(query.tables().get(scan.slot()), scan.fields(), newAlias()));
        }
        if (node instanceof PlanNode.Filter filter) {
            return filter(plain(render(filter.input())), filter.predicate());
        }
        if (node instanceof PlanNode.Project project) {
            return project(plain(render(project.input())), project.expressions());
        }
        if (node instanceof PlanNode.Join join) {
            return join(join);
        }
        if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate(aggregate);
        }
        if (node instanceof PlanNode.Sort sort) {
            return sort(sort.input(), sort.keys());
        }
        if (node instanceof PlanNode.TopN top) {
            return limit(sort(top.input(), top.keys()), top.offset(), top.count());
        }
        if (node instanceof PlanNode.Limit limit) {
            return limit(plain(render(limit.input())), limit.offset(), limit.count());
        }
        if (node instanceof PlanNode.Window window) {
            return window(window);
        }
        if (node instanceof PlanNode.Union union) {
            return union(
                    union.inputs().stream().map(this::render).toList(),
                    node.types().size());
        }
        if (node instanceof PlanNode.Unnest unnest) {
            return unnest(unnest);
        }
        if (node instanceof PlanNode.Values values) {
            return values(values);
        }
        if (node instanceof PlanNode.Series series) {
            return series(series);
        }
        if (node instanceof PlanNode.Shared shared) {
            return render(shared.input());
        }
        throw Refusal.of("a recursive query");
    }

    /** The block, or else a subquery of it, in which the constants stay in sight. */
    Block plain(Block block) {
        if (block.isPlain()) {
            return block;
        }
        Block outer = block.nested(newAlias());
        List<SqlNode> columns = new ArrayList<>(outer.columns);
        for (int i = 0; i < columns.size(); i++) {
            Expression.Literal constant = block.constants.get(block.columns.get(i));
            if (constant != null) {
                columns.set(i, block.columns.get(i));
                outer.constants.put(block.columns.get(i), constant);
            }
        }
        outer.columns = columns;
        return outer;
    }

    /** A subquery whose columns are all names, and whose order does not matter. */
    Block subquery(PlanNode node) {
        Block block = render(node).nested(newAlias());
        block.order = List.of();
        return block;
    }

    Block scan(PlanNode.Scan scan, Block table) {
        filter(table, scan.predicate());
        table.columns = scan.outputs().stream().map(table.columns::get).toList();
        return table;
    }

    Block filter(Block block, Expression predicate) {
        if (!predicate.equals(Expression.Literal.TRUE)) {
            block.where.add(condition(block.columns, predicate));
        }
        return block;
    }

    /** A condition that only has to tell whether it is true. */
    SqlNode condition(List<SqlNode> columns, Expression predicate) {
        Terms terms = new Terms(columns, query.evaluation());
        return rechecks ? Rechecks.of(predicate, terms) : terms.of(predicate);
    }

    Block project(Block block, List<Expression> expressions) {
        Terms terms = terms(block);
        block.columns = terms.of(expressions);
        for (int i = 0; i < expressions.size(); i++) {
            SqlNode column = block.columns.get(i);
            terms.constant(expressions.get(i)).ifPresent(constant -> block.constants.put(column, constant));
        }
        return block;
    }

    private Block join(PlanNode.Join node) {
        Block left = subquery(node.left());
        Block right = subquery(node.right());
        Joins join = new Joins(node, left.columns, right.columns, this);
        if (!Joins.pairs(node.kind())) {
            Block tested = node.kind().testsRightRows() ? right : left;
            join.test(tested, (node.kind().testsRightRows() ? left : right).from);
            return tested;
        }
        SqlNode from = new SqlJoin(
                Syntax.NOWHERE,
                left.from,
                SqlLiteral.createBoolean(false, Syntax.NOWHERE),
                JoinType.valueOf(node.kind().name()).symbol(Syntax.NOWHERE),
                right.from,
                JoinConditionType.ON.symbol(Syntax.NOWHERE),
                join.condition());
        return new Block(from, join.outputs());
    }

    /** Each grouping set is a query of its own, since Spark's empty set gives no row for no input. */
    private Block aggregate(PlanNode.Aggregate node) {
        List<Block> sets = new ArrayList<>();
        for (List<Integer> set : node.groupingSets()) {
            Block input = render(node.input());
            Block block = input.nested(newAlias());
            Aggregates.Input arguments =
                    new Aggregates.Input(block.columns, node.input().types(), input.constantValues(), block.order);
            block.order = List.of();
            List<SqlNode> columns = new ArrayList<>();
            List<SqlNode> keys = new ArrayList<>();
            for (int key = 0; key < node.keys().size(); key++) {
                DataType type = node.types().get(key);
                Types.requireComparable(type);
                SqlNode column = block.columns.get(node.keys().get(key));
                columns.add(set.contains(key) ? column : Literals.of(type, null));
                if (set.contains(key)) {
                    keys.add(column);
                }
            }
            node.calls().forEach(call -> columns.add(Aggregates.ofGroup(call, arguments)));
            if (node.groupingSets().size() > 1) {
                columns.add(Syntax.number(sets.size()));
            }
            // Without a key or a call, nothing else would make one row of many.
            columns.add(Syntax.form("count(*)"));
            block.columns = columns;
            block.groupBy = keys;
            sets.add(block);
        }
        return union(sets, node.types().size());
    }

    private Block union(List<Block> inputs, int width) {
        List<SqlNode> queries = new ArrayList<>();
        for (Block input : inputs) {
            queries.add(input.select(input.columns, input.limit != null || input.offset != null));
        }
        return Block.over(Syntax.form("(?)", Syntax.joined(" UNION ALL", queries)), newAlias(), width);
    }

    private Block sort(PlanNode input, List<SortKey> keys) {
        Block block = subquery(input);
        block.order = order(keys, block.columns, input.types());
        return block;
    }

    static List<Block.Order> order(List<SortKey> keys, List<SqlNode> columns, List<DataType> types) {
        keys.forEach(key -> Types.requireComparable(types.get(key.column())));
        return keys.stream()
                .map(key -> new Block.Order(columns.get(key.column()), key.descending(), key.nullsFirst()))
                .toList();
    }

    private Block limit(Block block, Expression offset, Expression count) {
        Terms terms = terms(block);
        return Limits.apply(block, Limits.rows(offset, terms).orElse(0L), Limits.rows(count, terms), newAlias());
    }

    private Block window(PlanNode.Window node) {
        Block block = plain(render(node.input()));
        Windows windows = new Windows(node, block, terms(block));
        block.columns = Stream.concat(
                        block.columns.stream(), node.calls().stream().map(windows::render))
                .toList();
        if (!node.partitionBy().isEmpty() || !node.orderBy().isEmpty()) {
            block.order = List.of();
        }
        block.closed = true;
        return block;
    }

    private Block unnest(PlanNode.Unnest node) {
        int collection = node.collections().get(0);
        if (node.collections().size() > 1
                || node.withOrdinality()
                || node.input().types().get(collection).kind() != TypeKind.ARRAY) {
            throw Refusal.of("UNNEST of a map, of several arrays or with ordinality");
        }
        Block block = subquery(node.input());
        SqlNode elements = Syntax.function(node.outer() ? "explode_outer" : "explode", block.columns.get(collection));
        block.columns = Stream.concat(node.kept().stream().map(block.columns::get), Stream.of(elements))
                .toList();
        block.closed = true;
        return block;
    }

    private Block values(PlanNode.Values node) {
        if (node.rows().isEmpty()) {
            return nothing(node.types(), newAlias());
        }
        Terms terms = new Terms(List.of(), query.evaluation());
        return rows(node.rows().stream().map(terms::of).toList(), newAlias());
    }

    static Block nothing(List<DataType> types, String alias) {
        Block block = rows(
                List.of(types.stream()
                        .map(type -> Literals.of(type.plain(), null))
                        .toList()),
                alias);
        block.where.add(Syntax.FALSE);
        return block;
    }

    /** Every row ends with a constant, since none may be empty. */
    static Block rows(List<List<SqlNode>> rows, String alias) {
        int width = rows.get(0).size();
        List<SqlNode> tuples = new ArrayList<>();
        for (List<SqlNode> row : rows) {
            tuples.add(Syntax.form(
                    "(?)",
                    Syntax.joined(
                            ",",
                            Stream.concat(row.stream(), Stream.of(Syntax.TRUE)).toList())));
        }
        List<SqlNode> names = IntStream.rangeClosed(0, width)
                .mapToObj(column -> Syntax.name(Block.columnName(column)))
                .toList();
        SqlNode table =
                Syntax.form("(SELECT * FROM VALUES ? AS v(?))", Syntax.joined(",", tuples), Syntax.joined(",", names));
        return Block.over(table, alias, width);
    }

    private Block series(PlanNode.Series node) {
        Terms terms = new Terms(List.of(), query.evaluation());
        List<Long> bounds = new ArrayList<>();
        for (Expression bound : List.of(node.start(), node.stop(), node.step())) {
            Object value = terms.constant(bound)
                    .orElseThrow(() -> Refusal.of("a series by " + bound))
                    .value();
            if (value == null) {
                return nothing(node.types(), newAlias());
            }
            bounds.add((Long) value);
        }
        long step = bounds.get(2);
        if (step == 0 || bounds.get(1) == Long.MAX_VALUE || bounds.get(1) == Long.MIN_VALUE) {
            throw Refusal.of("a series without an end");
        }
        // Spark's range stops before its end.
        SqlNode range = Syntax.function(
                "range",
                Syntax.number(bounds.get(0)),
                Syntax.number(bounds.get(1) + Long.signum(step)),
                Syntax.number(step));
        String alias = newAlias();
        return new Block(Syntax.as(range, alias), List.of(Syntax.name(alias, "id")));
    }
}
