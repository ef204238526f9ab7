package io.lakehouse.planner.optimizer.importer;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Measure;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/** Expresses {@code EXISTS}, {@code IN} and {@code SOME} by joins. */
final class Quantifiers {
    private final Importer importer;
    private final List<Subquery> joins;

    /** @param joins receives the joins that yield the columns which the results read */
    Quantifiers(Importer importer, List<Subquery> joins) {
        this.importer = importer;
        this.joins = joins;
    }

    /** The three-valued result of a subquery that tests these values. */
    Expression evaluate(RexSubQuery subquery, List<Expression> values) {
        Plan rows = importer.read(subquery.rel);
        Comparison.Operator operator = operatorOf(subquery);
        if (!isFlat(values)) {
            return byComparingAll(operator, values, rows);
        }
        return operator == Comparison.Operator.EQUAL
                ? mark(rows.relation(), List.of(), pairs(values, rows))
                : byBounds(operator, values.get(0), rows);
    }

    /** Whether a hash table compares them as SQL does. It does not for nested values that hold nulls. */
    private static boolean isFlat(List<Expression> values) {
        return !Lists.any(values, value -> value.type().kind().isNested());
    }

    static Comparison.Operator operatorOf(RexSubQuery subquery) {
        if (!(subquery.getOperator() instanceof SqlQuantifyOperator some)) {
            return Comparison.Operator.EQUAL;
        }
        return switch (some.comparisonKind) {
            case EQUALS -> Comparison.Operator.EQUAL;
            case NOT_EQUALS -> Comparison.Operator.NOT_EQUAL;
            case LESS_THAN -> Comparison.Operator.LESS;
            case LESS_THAN_OR_EQUAL -> Comparison.Operator.LESS_OR_EQUAL;
            case GREATER_THAN -> Comparison.Operator.GREATER;
            case GREATER_THAN_OR_EQUAL -> Comparison.Operator.GREATER_OR_EQUAL;
            default -> throw new IllegalStateException("Unexpected comparison: " + some);
        };
    }

    static List<Join.Membership> pairs(List<Expression> values, Plan rows) {
        List<Join.Membership> pairs = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            pairs.add(new Join.Membership(values.get(i), rows.result().get(i)));
        }
        return pairs;
    }

    private Column mark(Relation rows, List<Expression> conditions, List<Join.Membership> pairs) {
        Column mark = importer.identities().column(DataType.BOOLEAN);
        joins.add(Subquery.marking(mark, rows, conditions, pairs));
        return mark;
    }

    /** Some member compares as asked exactly when the least or the greatest does. */
    private Expression byBounds(Comparison.Operator operator, Expression value, Plan rows) {
        List<Column> member = rows.result();
        List<Measure> calls = List.of(
                measure("min", member), measure("max", member), measure("count", member), measure("count", List.of()));
        joins.add(Subquery.of(JoinType.INNER, Aggregate.of(rows.relation(), List.of(), calls), List.of()));
        Expression withLeast = operator.apply(value, calls.get(0).result());
        Expression withGreatest = operator.apply(value, calls.get(1).result());
        Column all = calls.get(3).result();
        Expression withNulls =
                Terms.when(Terms.equal(calls.get(2).result(), all), Literal.FALSE, Terms.nullOf(DataType.BOOLEAN));
        return Terms.when(
                Terms.equal(all, Terms.bigint(0)),
                Literal.FALSE,
                Expressions.or(List.of(withLeast, withGreatest, withNulls)));
    }

    /** Compares every pair, and keeps the best outcome: true, then unknown, then false. */
    private Expression byComparingAll(Comparison.Operator operator, List<Expression> values, Plan rows) {
        Expression test =
                Expressions.and(Lists.map(pairs(values, rows), pair -> operator.apply(pair.value(), pair.member())));
        Column matches = importer.identities().column(DataType.BOOLEAN);
        Column mayMatch = importer.identities().column(DataType.BOOLEAN);
        Relation tested = Compute.of(
                rows.relation(),
                List.of(new Assignment(matches, test), new Assignment(mayMatch, Terms.coalesce(test, Literal.TRUE))));
        List<Measure> calls = List.of(measure("max", List.of(matches)), measure("max", List.of(mayMatch)));
        joins.add(Subquery.of(JoinType.INNER, Aggregate.of(tested, List.of(), calls), List.of()));
        Expression otherwise = Terms.when(calls.get(1).result(), Terms.nullOf(DataType.BOOLEAN), Literal.FALSE);
        return Terms.when(calls.get(0).result(), Literal.TRUE, otherwise);
    }

    private Measure measure(String name, List<Column> arguments) {
        BoundFunction function = Terms.bind(name, arguments);
        return Measure.of(importer.identities().column(function.resultType()), function, arguments);
    }
}
