package io.lakehouse.planner.optimizer.subquery;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.IsNull;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expression.Not;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.logical.Unnest;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns the usual correlated subqueries into plain joins, innermost first, by making their correlated predicates the
 * join's conditions. Each side is read once. What it cannot flatten is left to {@link DomainDecorrelation}.
 */
public final class SubqueryFlattening {
    private final Identities identities;

    private SubqueryFlattening(Identities identities) {
        this.identities = identities;
    }

    public static Relation apply(Relation relation, Identities identities) {
        SubqueryFlattening flattening = new SubqueryFlattening(identities);
        return relation.rewriteUpwards(
                node -> node instanceof Join join && join.isLateral() ? flattening.flatten(join) : node);
    }

    private Relation flatten(Join join) {
        PredicateLifter lifter = new PredicateLifter(join.left().columns(), identities);
        return graft(join)
                .or(() -> outerUnnest(join))
                .or(() -> OneRowSubquery.flatten(join, lifter, identities))
                .or(() -> lifter.lift(join.right()).flatMap(right -> joinLifted(join, right)))
                .orElse(join);
    }

    /** A right side that only computes, unnests and filters the outer values can do so to the left rows themselves. */
    private static Optional<Relation> graft(Join join) {
        return join.type() == JoinType.INNER
                ? graft(join.right(), join.left()).map(grafted -> Filter.of(grafted, join.conditions()))
                : Optional.empty();
    }

    /**
     * {@code LEFT JOIN UNNEST(..) ON TRUE}. A row with no elements has no position, and all its right columns are null.
     */
    private Optional<Relation> outerUnnest(Join join) {
        if (join.type() != JoinType.LEFT
                || !join.conditions().isEmpty()
                || !(join.right() instanceof Unnest unnest)
                || !(unnest.input() instanceof Compute values)
                || !Rows.isUnit(values.input())) {
            return Optional.empty();
        }
        Column position = Objects.requireNonNullElseGet(unnest.ordinality(), () -> identities.column(DataType.BIGINT));
        List<Assignment> before =
                Lists.map(values.assignments(), each -> new Assignment(identities.copy(each.column()), each.value()));
        List<Column> copies = Lists.map(before, Assignment::column);
        Function<Column, Column> copyOf = column -> copies.get(values.computed().indexOf(column));
        Relation expanded = new Unnest(
                Compute.of(join.left(), before),
                Lists.map(unnest.collections(), copyOf),
                unnest.elements(),
                position,
                true);
        Expression matched = new Not(new IsNull(position));
        return Optional.of(Compute.of(
                expanded,
                Lists.map(
                        values.computed(),
                        column -> new Assignment(column, Terms.nullUnless(matched, copyOf.apply(column))))));
    }

    private static Optional<Relation> graft(Relation relation, Relation stock) {
        if (Rows.isUnit(relation)) {
            return Optional.of(stock);
        }
        if (relation instanceof Compute || relation instanceof Filter || relation instanceof Unnest) {
            Relation.Unary unary = (Relation.Unary) relation;
            return graft(unary.input(), stock).map(unary::withInput);
        }
        return Optional.empty();
    }

    private Optional<Relation> joinLifted(Join lateral, Lifted right) {
        Join inlined = lateral.mapExpressions(right.inlining());
        ColumnSet inner = right.relation().columns();
        if (!Lists.all(inlined.memberships(), pair -> inner.covers(pair.member()))) {
            return Optional.empty();
        }
        Join join = inlined.withSides(lateral.left(), right.relation())
                .withConditions(Lists.concat(right.predicates(), inlined.conditions()));
        if (!join.type().yieldsRightColumns() || right.deferred().isEmpty()) {
            return Optional.of(join);
        }
        if (join.type() == JoinType.INNER) {
            return Optional.of(Compute.of(join, right.deferred()));
        }
        Column matched = identities.column(DataType.BOOLEAN);
        Join marked = join.withSides(join.left(), Compute.of(join.right(), matched, Literal.TRUE));
        return Optional.of(Compute.of(
                marked,
                Lists.map(right.deferred(), assignment -> assignment.map(value -> Terms.nullUnless(matched, value)))));
    }
}
