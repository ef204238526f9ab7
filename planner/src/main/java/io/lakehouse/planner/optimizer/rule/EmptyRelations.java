package io.lakehouse.planner.optimizer.rule;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.logical.Union;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.List;
import java.util.OptionalLong;

/** Replaces what can yield no rows, such as {@code WHERE 1 = 0} or {@code LIMIT 0}, so that no data is read for it. */
public final class EmptyRelations {
    private EmptyRelations() {}

    public static Relation apply(Relation relation) {
        return relation.rewriteUpwards(EmptyRelations::simplify);
    }

    private static Relation simplify(Relation relation) {
        if (relation instanceof Join join) {
            return simplifyJoin(join);
        }
        if (relation instanceof Union union) {
            List<Union.Branch> branches = Lists.filter(union.branches(), branch -> !Rows.isNone(branch.relation()));
            return branches.isEmpty() ? Rows.none(union.output()) : new Union(union.output(), branches);
        }
        return isEmpty(relation) ? Rows.none(relation.output()) : relation;
    }

    private static boolean isEmpty(Relation relation) {
        if (relation instanceof Filter filter && neverHold(filter.conditions())) {
            return true;
        }
        if (relation instanceof Limit limit && limit.knownCount().equals(OptionalLong.of(0))) {
            return true;
        }
        if (relation instanceof Aggregate aggregate && aggregate.hasEmptySet()) {
            return false;
        }
        if (relation instanceof With with) {
            return Rows.isNone(with.body());
        }
        return relation instanceof Relation.Unary unary && Rows.isNone(unary.input());
    }

    private static Relation simplifyJoin(Join join) {
        if (join.type() == JoinType.FULL) {
            return Rows.isNone(join.left()) && Rows.isNone(join.right()) ? Rows.none(join.output()) : join;
        }
        if (Rows.isNone(join.left())) {
            return Rows.none(join.output());
        }
        if (!Rows.isNone(join.right()) && !neverHold(join.conditions())) {
            return join;
        }
        return switch (join.type()) {
            case INNER, SEMI -> Rows.none(join.output());
            case ANTI -> join.left();
            case MARK -> Compute.of(join.left(), requireNonNull(join.mark()), Literal.FALSE);
            case LEFT, SINGLE, FULL ->
                Compute.of(
                        join.left(),
                        Lists.map(
                                join.right().output(), column -> new Assignment(column, Terms.nullOf(column.type()))));
        };
    }

    private static boolean neverHold(List<Expression> conditions) {
        return Lists.any(conditions, Traits::isNeverTrue);
    }
}
