package io.lakehouse.planner.optimizer.importer;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.planner.algebra.AggregateOperator;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Measure;
import io.lakehouse.planner.optimizer.logical.Ordering;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Window;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Traits;
import io.lakehouse.storage.work.Checkpoints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;

/**
 * Reads the expressions of one node. Subqueries and window functions become joins and windows on top of the node's
 * input, and the expressions read their results as columns.
 */
final class RowScope {
    /** An expression, and the joins that must be made before it can be evaluated. */
    record Unattached(Expression value, List<Subquery> subqueries) {}

    private record Partitioning(List<Column> partition, List<Ordering> order) {}

    private final Importer importer;
    private final List<Column> fields;
    private Relation relation;

    /** Windows are held back, so that the functions over one partitioning share a node. */
    private final Map<Partitioning, List<Window.Value>> windows = new LinkedHashMap<>();

    private final Map<Expression, Column> computed = new HashMap<>();

    RowScope(Importer importer, Plan input) {
        this.importer = importer;
        this.fields = input.result();
        this.relation = input.relation();
    }

    /** The input, with all that the expressions read so far need. */
    Relation relation() {
        windows.forEach((by, values) -> relation = new Window(relation, by.partition(), by.order(), values));
        windows.clear();
        return relation;
    }

    Expression value(RexNode node) {
        Unattached expression = unattached(node);
        expression.subqueries().forEach(this::attach);
        return expression.value();
    }

    /** A column of {@link #relation} for each expression. */
    List<Column> columns(List<RexNode> nodes) {
        List<Expression> values = Lists.map(nodes, this::value);
        relation = relation();
        return materialize(values);
    }

    /** Conditions without subqueries are tested first, so that the subqueries are asked about fewer rows. */
    Relation filter(RexNode condition) {
        List<RexNode> conjuncts = new ArrayList<>();
        addConjuncts(condition, conjuncts);
        List<Unattached> conditions = new ArrayList<>();
        List<RexNode> existenceTests = new ArrayList<>();
        for (RexNode conjunct : conjuncts) {
            if (isExistenceTest(conjunct)) {
                existenceTests.add(conjunct);
            } else {
                conditions.add(unattached(conjunct));
            }
        }
        List<Expression> plain = conditions.stream()
                .filter(each -> each.subqueries().isEmpty())
                .flatMap(each -> Expressions.conjuncts(each.value()).stream())
                .toList();
        relation = Filter.of(relation(), plain);
        existenceTests.forEach(this::keepByJoin);
        Lists.filter(conditions, each -> !each.subqueries().isEmpty()).forEach(this::keep);
        return relation();
    }

    private static void addConjuncts(RexNode condition, List<RexNode> conjuncts) {
        if (condition instanceof RexCall call && call.getKind() == SqlKind.AND) {
            call.getOperands().forEach(operand -> addConjuncts(operand, conjuncts));
        } else {
            conjuncts.add(condition);
        }
    }

    private void keep(Unattached condition) {
        condition.subqueries().forEach(this::attach);
        relation = Filter.of(relation(), Expressions.conjuncts(condition.value()));
    }

    private static boolean isExistenceTest(RexNode condition) {
        return withoutNot(condition) instanceof RexSubQuery subquery
                && subquery.getKind() != SqlKind.SCALAR_QUERY
                && Quantifiers.operatorOf(subquery) == Comparison.Operator.EQUAL
                && !Lists.any(
                        subquery.getOperands(),
                        value -> TypeFactory.typeOf(value).kind().isNested());
    }

    private static RexNode withoutNot(RexNode condition) {
        return condition instanceof RexCall call && call.getKind() == SqlKind.NOT
                ? call.getOperands().get(0)
                : condition;
    }

    private void keepByJoin(RexNode condition) {
        RexSubQuery subquery = (RexSubQuery) withoutNot(condition);
        List<Expression> values = Lists.map(subquery.getOperands(), this::stableValue);
        Plan rows = importer.read(subquery.rel);
        List<Join.Membership> pairs = Quantifiers.pairs(values, rows);
        relation = condition.getKind() == SqlKind.NOT
                ? new Join(JoinType.ANTI, relation(), rows.relation(), List.of(), null, pairs, false)
                : Join.of(JoinType.SEMI, relation(), rows.relation(), Lists.map(pairs, Join.Membership::equality));
    }

    /** A value that a join may evaluate once for each pair of rows. */
    private Expression stableValue(RexNode node) {
        Expression value = value(node);
        return Traits.isVolatile(value) ? materialize(List.of(value)).get(0) : value;
    }

    private void attach(Subquery subquery) {
        relation = subquery.attachTo(relation());
    }

    Unattached unattached(RexNode node) {
        List<Subquery> subqueries = new ArrayList<>();
        Expression value = translate(node, subqueries);
        return new Unattached(value, Lists.map(subqueries, subquery -> subquery.guardedWithin(value)));
    }

    private Expression translate(RexNode node, List<Subquery> subqueries) {
        return RexTranslator.translate(node, reference -> resolve(reference, subqueries));
    }

    private Expression resolve(RexNode node, List<Subquery> subqueries) {
        if (node instanceof RexInputRef field) {
            return fields.get(field.getIndex());
        }
        if (node instanceof RexFieldAccess access && access.getReferenceExpr() instanceof RexCorrelVariable row) {
            return importer.outerRow(row.id).get(access.getField().getIndex());
        }
        if (node instanceof RexOver over) {
            return window(over);
        }
        RexSubQuery subquery = (RexSubQuery) node;
        if (subquery.getKind() == SqlKind.SCALAR_QUERY) {
            Plan query = importer.read(subquery.rel);
            subqueries.add(Subquery.scalar(query));
            return query.result().get(0);
        }
        List<Expression> values = Lists.map(subquery.getOperands(), value -> translate(value, subqueries));
        return new Quantifiers(importer, subqueries).evaluate(subquery, values);
    }

    private Column window(RexOver over) {
        Checkpoints.pass();
        RexWindow window = over.getWindow();
        List<Column> operands = materialize(Lists.map(over.getOperands(), this::value));
        List<Column> partition = materialize(Lists.map(window.partitionKeys, this::value));
        List<Ordering> order = Lists.map(window.orderKeys, this::ordering);
        AggregateOperator operator = (AggregateOperator) over.getAggOperator();
        BoundFunction function = operator.function();
        int count = function.argumentTypes().size();
        Column filter = operator.has(AggregateOperator.WindowOption.FILTER) ? operands.get(count) : null;
        Column result = importer.identities().column(function.resultType());
        Measure call = new Measure(result, function, operands.subList(0, count), over.isDistinct(), filter, List.of());
        windows.computeIfAbsent(new Partitioning(partition, order), by -> new ArrayList<>())
                .add(new Window.Value(call, Frames.of(over, importer::constant), over.ignoreNulls()));
        return result;
    }

    private Ordering ordering(RexFieldCollation key) {
        return new Ordering(
                materialize(List.of(value(key.left))).get(0),
                key.getDirection().isDescending(),
                key.right.contains(SqlKind.NULLS_FIRST));
    }

    /** An outer column is copied too: keys and results must be columns of the relation itself. */
    private List<Column> materialize(List<Expression> values) {
        ColumnSet own = relation.columns();
        List<Assignment> assignments = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Expression value : values) {
            Column column = value instanceof Column same && own.contains(same) ? same : computed.get(value);
            if (column == null) {
                column = importer.identities().column(value.type());
                assignments.add(new Assignment(column, value));
                if (!Traits.isVolatile(value)) {
                    computed.put(value, column);
                }
            }
            columns.add(column);
        }
        relation = Compute.of(relation, assignments);
        return columns;
    }
}
