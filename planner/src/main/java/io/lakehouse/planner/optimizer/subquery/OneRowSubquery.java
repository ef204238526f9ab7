package io.lakehouse.planner.optimizer.subquery;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expression.Not;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Measure;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import io.lakehouse.planner.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Flattens a subquery that computes and filters over exactly one row: that of a global aggregate, or of no table.
 *
 * <p>The aggregate is grouped by its correlation keys and left-joined, and an outer row with no group gets what the
 * aggregate gives for no rows: this is where a COUNT becomes 0. The rest of the subquery is then an expression.
 */
final class OneRowSubquery {
    private static final Set<String> NULL_FOR_NO_ROWS = Set.of("sum", "avg", "min", "max");

    private OneRowSubquery() {}

    static Optional<Relation> flatten(Join join, PredicateLifter lifter, Identities identities) {
        return inline(join.right(), join.left(), lifter, identities).map(right -> finish(join, right));
    }

    /** The left rows, each with what the subquery's one row is made from. All of that row's columns are deferred. */
    private static Optional<Lifted> inline(
            Relation subquery, Relation left, PredicateLifter lifter, Identities identities) {
        if (Rows.isUnit(subquery)) {
            return Optional.of(Lifted.of(left));
        }
        if (subquery instanceof Aggregate aggregate && aggregate.isGlobal()) {
            return joinGroups(aggregate, left, lifter, identities);
        }
        if (subquery.isVolatile()) {
            return Optional.empty();
        }
        if (subquery instanceof Filter filter) {
            return inline(filter.input(), left, lifter, identities).map(input -> {
                List<Expression> conditions = Lists.map(filter.conditions(), input.inlining());
                return new Lifted(input.relation(), Lists.concat(input.predicates(), conditions), input.deferred());
            });
        }
        if (subquery instanceof Compute compute) {
            return inline(compute.input(), left, lifter, identities).map(input -> {
                Substitution inlining = input.inlining();
                List<Assignment> values = Lists.map(compute.assignments(), assignment -> assignment.map(inlining));
                return new Lifted(input.relation(), input.predicates(), Lists.concat(input.deferred(), values));
            });
        }
        return Optional.empty();
    }

    private static Optional<Lifted> joinGroups(
            Aggregate aggregate, Relation left, PredicateLifter lifter, Identities identities) {
        List<Measure> calls = new ArrayList<>();
        List<Assignment> results = new ArrayList<>();
        for (Measure call : aggregate.calls()) {
            Column perGroup = identities.copy(call.result());
            calls.add(call.withResult(perGroup));
            String name = call.function().name();
            if (name.equals("count")) {
                results.add(new Assignment(call.result(), Terms.coalesce(perGroup, Terms.bigint(0))));
            } else if (NULL_FOR_NO_ROWS.contains(name)) {
                results.add(new Assignment(call.result(), perGroup));
            } else {
                return Optional.empty();
            }
        }
        return lifter.liftGrouped(aggregate.withResults(calls, List.of()))
                .map(groups -> Join.of(JoinType.LEFT, left, groups.relation(), groups.predicates()))
                .map(joined -> new Lifted(joined, List.of(), results));
    }

    private static Relation finish(Join lateral, Lifted right) {
        Join join = lateral.mapExpressions(right.inlining());
        List<Expression> conditions = Lists.concat(right.predicates(), join.conditions());
        Expression matches = Expressions.and(conditions);
        Relation rows = right.relation();
        return switch (join.type()) {
            case INNER -> Compute.of(Filter.of(rows, conditions), right.deferred());
            case SEMI -> Filter.of(rows, conditions);
            case ANTI -> Filter.of(rows, List.of(new Not(markOf(join, matches))));
            case MARK -> Compute.of(rows, requireNonNull(join.mark()), markOf(join, matches));
            case LEFT, SINGLE, FULL ->
                Compute.of(
                        rows,
                        Lists.map(
                                right.deferred(),
                                assignment -> assignment.map(value -> Terms.nullUnless(matches, value))));
        };
    }

    private static Expression markOf(Join join, Expression matches) {
        Expression mark = Expressions.and(Lists.map(join.memberships(), Join.Membership::equality));
        return Terms.when(matches, mark, Literal.FALSE);
    }
}
