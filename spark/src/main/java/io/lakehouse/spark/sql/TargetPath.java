package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.remote.RemoteChange;
import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Reads the query of an UPDATE, DELETE or MERGE back into the parts of a MERGE. It follows the target's rows from their
 * scan to the result, with every expression on the way put in terms of the target and of at most one source.
 */
final class TargetPath {
    static final String ALIAS = "target";

    /** Which of the two a row of the join has. The other's columns are null. */
    enum Match {
        BOTH("MATCHED"),
        SOURCE_ONLY("NOT MATCHED"),
        TARGET_ONLY("NOT MATCHED BY SOURCE");

        final String sql;

        Match(String sql) {
            this.sql = sql;
        }
    }

    /** The FROM item that the target is joined with. */
    record Source(SqlNode from, SqlNode condition) {}

    private final RemoteChange.Rows change;
    private final Tables tables;
    private final Queries queries;
    private final Match match;
    private final Map<String, SqlNode> targetColumns = new HashMap<>();
    private @Nullable Source source;
    private boolean occurs;

    /** For the rows of this match, the conditions under which they are changed, and the query's columns. */
    final Block rows;

    TargetPath(RemoteChange.Rows change, Tables tables, Match match) {
        this.change = change;
        this.tables = tables;
        this.queries = new Queries(change.query(), tables);
        this.match = match;
        occurs = match == Match.BOTH;
        rows = follow(change.query().plan(), 0);
    }

    /** The same for every match. */
    Optional<Source> source() {
        return Optional.ofNullable(source);
    }

    /** Whether the query keeps rows of this match at all. */
    boolean occurs() {
        return occurs;
    }

    Terms terms() {
        return queries.terms(rows);
    }

    /** Whether a value is the target's own column. */
    boolean isUnchanged(String column, SqlNode value) {
        return value.equals(targetColumns.get(column));
    }

    /** Takes the position of the target's handle among the node's columns. */
    private Block follow(PlanNode node, int handle) {
        if (node instanceof PlanNode.Scan scan) {
            Block table = tables.current(change.target(), scan.fields(), ALIAS);
            for (int i = 0; i < scan.fields().size(); i++) {
                targetColumns.put(scan.fields().get(i).name(), table.columns.get(i));
            }
            return queries.scan(scan, table);
        }
        if (node instanceof PlanNode.Filter filter) {
            return queries.filter(follow(filter.input(), handle), filter.predicate());
        }
        if (node instanceof PlanNode.Project project
                && project.expressions().get(handle) instanceof Expression.Column column) {
            return queries.project(follow(project.input(), column.index()), project.expressions());
        }
        if (node instanceof PlanNode.Join join) {
            return join(join, join.outputs().get(handle));
        }
        throw tooComplex();
    }

    private Block join(PlanNode.Join node, int handle) {
        int leftWidth = node.left().types().size();
        boolean onLeft = handle < leftWidth;
        Block target = onLeft ? follow(node.left(), handle) : follow(node.right(), handle - leftWidth);
        PlanNode otherNode = onLeft ? node.right() : node.left();
        Optional<Block> constants = node.kind() == JoinKind.INNER ? constantRow(otherNode) : Optional.empty();
        if (constants.isPresent()) {
            Joins join = between(node, onLeft, target.columns, constants.get().columns);
            target.where.addAll(constants.get().where);
            target.where.add(join.condition());
            target.columns = join.outputs();
            return target;
        }
        Block other = queries.subquery(otherNode);
        Joins join = between(node, onLeft, target.columns, other.columns);
        if (!Joins.pairs(node.kind()) && onLeft) {
            join.test(target, other.from);
            return target;
        }
        if (!Joins.pairs(node.kind()) || source != null) {
            throw tooComplex();
        }
        List<SqlNode> condition = new ArrayList<>(target.where);
        condition.add(join.condition());
        source = new Source(other.from, Syntax.and(condition));
        if (match != Match.BOTH) {
            boolean keptIsLeft = onLeft == (match == Match.TARGET_ONLY);
            occurs = keptIsLeft ? node.kind().keepsUnmatchedLeft() : node.kind().keepsUnmatchedRight();
        }
        if (match != Match.TARGET_ONLY) {
            target.where.clear();
        }
        target.columns = between(
                        node,
                        onLeft,
                        match == Match.SOURCE_ONLY ? nulls(onLeft ? node.left() : node.right()) : target.columns,
                        match == Match.TARGET_ONLY ? nulls(otherNode) : other.columns)
                .outputs();
        return target;
    }

    /** The values of a node that gives at most one row of constants, and the conditions for that row. */
    private Optional<Block> constantRow(PlanNode node) {
        if (node instanceof PlanNode.Project project) {
            return constantRow(project.input()).map(row -> queries.project(row, project.expressions()));
        }
        if (node instanceof PlanNode.Filter filter) {
            return constantRow(filter.input()).map(row -> queries.filter(row, filter.predicate()));
        }
        if (node instanceof PlanNode.Values values && values.rows().size() == 1) {
            return Optional.of(queries.project(
                    new Block(Syntax.NULL, List.of()), values.rows().get(0)));
        }
        return Optional.empty();
    }

    private Joins between(PlanNode.Join node, boolean targetOnLeft, List<SqlNode> target, List<SqlNode> other) {
        return new Joins(node, targetOnLeft ? target : other, targetOnLeft ? other : target, queries);
    }

    /** Spark takes no member or element of a null that has no type. */
    private static List<SqlNode> nulls(PlanNode node) {
        return node.types().stream()
                .map(type -> type.kind().isNested() ? Literals.of(type.plain(), null) : Syntax.NULL)
                .toList();
    }

    private static LakehouseException tooComplex() {
        return Refusal.of("a change that joins its target with more than one source");
    }
}
