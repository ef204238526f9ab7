package io.lakehouse.planner.optimizer.subquery;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Cardinality;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Sort;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Lifts the correlated parts of a subquery to its top, where that keeps its meaning. It is the usual case: the outer
 * columns appear only in predicates, and below an aggregate only in equalities.
 */
final class PredicateLifter {
    private final ColumnSet outer;
    private final Identities identities;

    PredicateLifter(ColumnSet outer, Identities identities) {
        this.outer = outer;
        this.identities = identities;
    }

    Optional<Lifted> lift(Relation relation) {
        if (!relation.reads(outer)) {
            return Optional.of(Lifted.of(relation));
        }
        if (relation instanceof Filter filter) {
            return lift(filter.input()).flatMap(input -> overFilter(input, filter.conditions()));
        }
        if (relation instanceof Compute compute) {
            return lift(compute.input()).flatMap(input -> overCompute(input, compute.assignments()));
        }
        if (relation instanceof Aggregate aggregate && !aggregate.hasEmptySet()) {
            return liftGrouped(aggregate);
        }
        if (relation instanceof Join join) {
            return liftJoin(join);
        }
        return relation instanceof Sort sort ? lift(sort.input()) : Optional.empty();
    }

    private Optional<Lifted> overFilter(Lifted input, List<Expression> conditions) {
        List<Expression> inlined = Lists.map(conditions, input.inlining());
        List<Expression> correlated = Lists.filter(inlined, outer::touches);
        if (Lists.any(inlined, Traits::isVolatile)) {
            return Optional.empty();
        }
        Relation filtered = Filter.of(input.relation(), Lists.filter(inlined, condition -> !outer.touches(condition)));
        return Optional.of(new Lifted(filtered, Lists.concat(input.predicates(), correlated), input.deferred()));
    }

    /** A value that can fail is deferred too, so that it is computed only for rows that some outer row asks for. */
    private Optional<Lifted> overCompute(Lifted input, List<Assignment> assignments) {
        Substitution inlining = input.inlining();
        List<Assignment> deferred = new ArrayList<>(input.deferred());
        List<Assignment> local = new ArrayList<>();
        for (Assignment original : assignments) {
            Assignment assignment = original.map(inlining);
            Expression value = assignment.value();
            if (Traits.isVolatile(value)) {
                return Optional.empty();
            }
            (outer.touches(value) || Traits.canFail(value) ? deferred : local).add(assignment);
        }
        return Optional.of(new Lifted(Compute.of(input.relation(), local), input.predicates(), deferred));
    }

    /** Lifts with nothing deferred, for a node that reads its input's columns as they are. */
    private Optional<Lifted> liftPredicatesOnly(Relation relation) {
        return lift(relation)
                .filter(lifted -> !Lists.any(lifted.deferred(), assignment -> outer.touches(assignment.value())))
                .map(lifted ->
                        new Lifted(Compute.of(lifted.relation(), lifted.deferred()), lifted.predicates(), List.of()));
    }

    /**
     * Groups by the inner side of each correlated equality as well. The result has no row where the subquery had no
     * input, which for a global aggregate the caller must make up for.
     */
    Optional<Lifted> liftGrouped(Aggregate aggregate) {
        Lifted input = liftPredicatesOnly(aggregate.input()).orElse(null);
        if (input == null) {
            return Optional.empty();
        }
        ColumnSet inner = input.relation().columns();
        ColumnSet constantInGroup = outer.with(aggregate.commonKeys());
        List<Assignment> keys = new ArrayList<>();
        List<Expression> predicates = new ArrayList<>();
        for (Expression predicate : input.predicates()) {
            Optional<Comparison> equality = Comparison.of(predicate)
                    .filter(Comparison::isEquality)
                    .flatMap(comparison -> comparison.oriented(inner::owns, operand -> !inner.touches(operand)));
            if (constantInGroup.covers(predicate)) {
                predicates.add(predicate);
            } else if (equality.isPresent()) {
                Assignment key = keyFor(equality.get().left(), aggregate);
                keys.add(key);
                predicates.add(equality.get().withLeft(key.column()).toExpression());
            } else {
                return Optional.empty();
            }
        }
        List<Assignment> computed = Lists.filter(keys, key -> !key.column().equals(key.value()));
        Aggregate grouped = aggregate
                .withInput(Compute.of(input.relation(), computed))
                .withMoreKeys(Lists.map(keys, Assignment::column));
        return Optional.of(new Lifted(grouped, predicates, List.of()));
    }

    /** A column that some grouping set turns to null cannot serve as the key itself. */
    private Assignment keyFor(Expression value, Aggregate aggregate) {
        return value instanceof Column column && !aggregate.keys().contains(column)
                ? new Assignment(column, column)
                : new Assignment(identities.column(value.type()), value);
    }

    private Optional<Lifted> liftJoin(Join join) {
        if (join.type() == JoinType.INNER) {
            return liftPredicatesOnly(join.left())
                    .flatMap(left -> liftPredicatesOnly(join.right()).flatMap(right -> {
                        Relation product = Join.of(JoinType.INNER, left.relation(), right.relation(), List.of());
                        List<Expression> predicates = Lists.concat(left.predicates(), right.predicates());
                        return overFilter(new Lifted(product, predicates, List.of()), join.conditions());
                    }));
        }
        // A single join fails on a second match, so it must not see the rows that the lifted predicates remove.
        boolean keepsLeftRowsApart =
                join.type() != JoinType.FULL && (join.type() != JoinType.SINGLE || Cardinality.matchesAtMostOnce(join));
        if (!keepsLeftRowsApart || join.right().reads(outer) || Lists.any(join.expressions(), outer::touches)) {
            return Optional.empty();
        }
        return liftPredicatesOnly(join.left())
                .map(left -> left.withRelation(join.withSides(left.relation(), join.right())));
    }
}
