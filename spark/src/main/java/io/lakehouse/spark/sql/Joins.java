package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** The condition of a join, and the joins that SQL can only write as subqueries. */
final class Joins {
    private final PlanNode.Join node;
    private final List<SqlNode> left;
    private final List<SqlNode> right;
    private final Queries queries;

    Joins(PlanNode.Join node, List<SqlNode> left, List<SqlNode> right, Queries queries) {
        this.node = node;
        this.left = left;
        this.right = right;
        this.queries = queries;
    }

    /** Whether it gives pairs of rows, rather than testing the rows of one side. */
    static boolean pairs(JoinKind kind) {
        return Set.of(JoinKind.INNER, JoinKind.LEFT, JoinKind.RIGHT, JoinKind.FULL)
                .contains(kind);
    }

    SqlNode condition() {
        return condition(false);
    }

    /** With unknown matches, a null in a null-aware key matches anything. */
    private SqlNode condition(boolean withUnknownMatches) {
        List<SqlNode> conditions = new ArrayList<>();
        for (JoinKey key : node.keys()) {
            DataType type = node.left().types().get(key.left());
            SqlNode first = Terms.compared(left.get(key.left()), type);
            SqlNode second = Terms.compared(right.get(key.right()), type);
            SqlNode equal = Syntax.equal(first, second);
            if (key.nulls() == JoinKey.Nulls.MATCH) {
                conditions.add(Syntax.form("(? <=> ?)", first, second));
            } else if (key.nulls() == JoinKey.Nulls.UNKNOWN && withUnknownMatches) {
                conditions.add(Syntax.or(List.of(equal, Syntax.isNull(equal))));
            } else {
                conditions.add(equal);
            }
        }
        if (!node.residual().equals(Expression.Literal.TRUE)) {
            conditions.add(queries.condition(
                    Stream.concat(left.stream(), right.stream()).toList(), node.residual()));
        }
        return Syntax.and(conditions);
    }

    /** The node's columns, of a join that {@link #pairs}. */
    List<SqlNode> outputs() {
        return outputs(right, Syntax.NULL);
    }

    private List<SqlNode> outputs(List<SqlNode> rightValues, SqlNode mark) {
        List<SqlNode> all = new ArrayList<>(left);
        all.addAll(rightValues);
        all.add(mark);
        return node.outputs().stream().map(all::get).toList();
    }

    /**
     * Applies a join that tests rows to the block of those rows.
     *
     * @param other the FROM item of the other side
     */
    void test(Block tested, SqlNode other) {
        SqlNode matches = Syntax.form("(EXISTS ?)", subquery(Syntax.TRUE, other, condition(false)));
        SqlNode mayMatch = Syntax.form("(EXISTS ?)", subquery(Syntax.TRUE, other, condition(true)));
        tested.columns = switch (node.kind()) {
            case SINGLE ->
                outputs(
                        right.stream()
                                .map(value -> subquery(value, other, condition(false)))
                                .toList(),
                        Syntax.NULL);
            case MARK ->
                outputs(
                        right,
                        node.keys().stream().anyMatch(key -> key.nulls() == JoinKey.Nulls.UNKNOWN)
                                ? Syntax.choice(
                                        List.of(matches, mayMatch), List.of(Syntax.TRUE, Syntax.NULL), Syntax.FALSE)
                                : matches);
            default -> outputs();
        };
        switch (node.kind()) {
            case SEMI, RIGHT_SEMI -> tested.where.add(matches);
            case ANTI, RIGHT_ANTI -> tested.where.add(Syntax.not(mayMatch));
            default -> {}
        }
    }

    private static SqlNode subquery(SqlNode value, SqlNode from, SqlNode condition) {
        Block block = new Block(from, List.of(value));
        block.where.add(condition);
        return block.select();
    }
}
