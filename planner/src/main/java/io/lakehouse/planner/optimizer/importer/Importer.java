package io.lakehouse.planner.optimizer.importer;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.planner.algebra.CommonTableNode;
import io.lakehouse.planner.algebra.RecursionNode;
import io.lakehouse.planner.algebra.RowsNode;
import io.lakehouse.planner.algebra.ScanNode;
import io.lakehouse.planner.algebra.SeriesNode;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.algebra.UnnestNode;
import io.lakehouse.planner.algebra.WorkTableNode;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.optimizer.calcite.SetOperationMerging;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Ordering;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Recursion;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.logical.Scan;
import io.lakehouse.planner.optimizer.logical.Series;
import io.lakehouse.planner.optimizer.logical.Sort;
import io.lakehouse.planner.optimizer.logical.Unnest;
import io.lakehouse.planner.optimizer.logical.WorkTable;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;

/** Reads an analyzed query. Each relation comes with the column that stands for each of Calcite's fields. */
public final class Importer {
    private final List<Snapshot> tables;
    private final Identities identities;
    private final boolean mergesSetOperations;
    private final CommonTables commonTables;
    private final Map<CorrelationId, List<Column>> outerRows = new HashMap<>();
    private final Map<WorkTableNode, Integer> recursions = new HashMap<>();

    private Importer(List<Snapshot> tables, Identities identities, Set<Pass> disabled) {
        this.mergesSetOperations = !disabled.contains(Pass.SET_OPERATION_MERGING);
        this.tables = tables;
        this.identities = identities;
        this.commonTables = new CommonTables(identities, disabled);
    }

    public static Plan read(RelNode query, List<Snapshot> tables, Identities identities, Set<Pass> disabled) {
        Importer importer = new Importer(tables, identities, disabled);
        Plan plan = importer.read(query);
        return new Plan(importer.commonTables.defineAround(plan.relation()), plan.result());
    }

    Identities identities() {
        return identities;
    }

    List<Column> outerRow(CorrelationId id) {
        return requireNonNull(outerRows.get(id), "No relation declares the correlation variable");
    }

    Plan read(RelNode node) {
        if (node instanceof LogicalProject project) {
            return project(project);
        }
        if (node instanceof LogicalFilter filter) {
            Plan input = read(filter.getInput());
            return new Plan(over(input, filter).filter(filter.getCondition()), input.result());
        }
        if (node instanceof LogicalJoin join) {
            return join(join);
        }
        if (node instanceof LogicalCorrelate correlate) {
            Plan left = read(correlate.getLeft());
            outerRows.put(correlate.getCorrelationId(), left.result());
            return join(correlate.getJoinType(), left, read(correlate.getRight()), List.of());
        }
        if (node instanceof LogicalAggregate aggregate) {
            return Aggregates.read(aggregate, read(aggregate.getInput()), identities);
        }
        if (node instanceof LogicalSort sort) {
            return sort(sort);
        }
        if (node instanceof SetOp nested) {
            SetOp operation = mergesSetOperations ? SetOperationMerging.apply(nested) : nested;
            return new SetOperations(identities).read(operation, Lists.map(operation.getInputs(), this::read));
        }
        if (node instanceof UnnestNode unnest) {
            return unnest(unnest);
        }
        if (node instanceof CommonTableNode table) {
            return commonTables.mention(table, () -> read(table.getInput()));
        }
        return node instanceof RecursionNode recursion ? recursion(recursion) : leaf(node);
    }

    private Plan leaf(RelNode node) {
        List<Column> columns = newColumns(node);
        if (node instanceof ScanNode scan) {
            // Mentions of one snapshot share a slot, so that equal work on it is recognised.
            int slot = tables.indexOf(tables.get(scan.slot()));
            return new Plan(new Scan(slot, columns, scan.fields()), columns);
        }
        if (node instanceof RowsNode rows) {
            return new Plan(new Rows(columns, Lists.map(rows.rows(), row -> Lists.map(row, this::constant))), columns);
        }
        if (node instanceof SeriesNode series) {
            Column column = columns.get(0);
            return new Plan(
                    new Series(column, constant(series.start()), constant(series.stop()), constant(series.step())),
                    columns);
        }
        if (node instanceof WorkTableNode table) {
            return new Plan(new WorkTable(requireNonNull(recursions.get(table)), columns), columns);
        }
        throw new IllegalStateException("Unexpected relation: " + node.getRelTypeName());
    }

    private List<Column> newColumns(RelNode node) {
        return Lists.map(TypeFactory.columnTypes(node), identities::column);
    }

    Expression constant(RexNode expression) {
        return new RowScope(this, new Plan(Rows.UNIT, List.of())).value(expression);
    }

    /** The scope of a node's expressions, whose subqueries may read the input row by the node's variables. */
    private RowScope over(Plan input, RelNode node) {
        node.getVariablesSet().forEach(id -> outerRows.put(id, input.result()));
        return new RowScope(this, input);
    }

    private Plan project(LogicalProject project) {
        RowScope scope = over(read(project.getInput()), project);
        List<Column> columns = scope.columns(project.getProjects());
        return new Plan(scope.relation(), columns);
    }

    private Plan join(LogicalJoin node) {
        Plan left = read(node.getLeft());
        Plan right = read(node.getRight());
        Plan product = join(JoinRelType.INNER, left, right, List.of());
        RowScope scope = over(product, node);
        if (node.getJoinType() == JoinRelType.INNER) {
            return new Plan(scope.filter(node.getCondition()), product.result());
        }
        RowScope.Unattached condition = scope.unattached(node.getCondition());
        Join join = (Join) join(node.getJoinType(), left, right, Expressions.conjuncts(condition.value()))
                .relation();
        for (Subquery subquery : condition.subqueries()) {
            join = subquery.attachWithin(join);
        }
        return new Plan(join, node.getJoinType().projectsRight() ? product.result() : left.result());
    }

    private static Plan join(JoinRelType type, Plan left, Plan right, List<Expression> conditions) {
        Join join = type == JoinRelType.RIGHT
                ? Join.of(JoinType.LEFT, /* left= */ right.relation(), /* right= */ left.relation(), conditions)
                : Join.of(JoinType.valueOf(type.name()), left.relation(), right.relation(), conditions);
        return new Plan(join, type.projectsRight() ? Lists.concat(left.result(), right.result()) : left.result());
    }

    private Plan sort(LogicalSort sort) {
        Plan input = read(sort.getInput());
        List<Ordering> keys = Aggregates.orderings(sort.getCollation(), input.result());
        Relation relation = keys.isEmpty() ? input.relation() : new Sort(input.relation(), keys);
        if (sort.offset != null || sort.fetch != null) {
            relation = new Limit(
                    relation,
                    sort.offset == null ? Terms.bigint(0) : constant(sort.offset),
                    sort.fetch == null ? Terms.nullOf(DataType.BIGINT) : constant(sort.fetch));
        }
        return new Plan(relation, input.result());
    }

    private Plan unnest(UnnestNode node) {
        Plan input = read(node.getInput());
        List<Column> collections = Lists.map(node.collections(), input.result()::get);
        List<Column> elements = Lists.flatMap(
                collections, column -> Lists.map(column.type().children(), part -> identities.column(part.type())));
        Column ordinality = node.withOrdinality() ? identities.column(DataType.BIGINT) : null;
        Unnest unnest = new Unnest(input.relation(), collections, elements, ordinality, false);
        return new Plan(unnest, Lists.concat(input.result(), unnest.added()));
    }

    private Plan recursion(RecursionNode node) {
        int id = identities.relation();
        recursions.put(node.workTable(), id);
        List<Column> columns = newColumns(node);
        return new Plan(
                new Recursion(
                        id,
                        columns,
                        read(node.getLeft()).asBranch(),
                        read(node.getRight()).asBranch(),
                        !node.all()),
                columns);
    }
}
