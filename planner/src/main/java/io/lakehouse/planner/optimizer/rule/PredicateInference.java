package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.InList;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Equivalences;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Carries restrictions across equalities: {@code a.x = b.y AND a.x < 5} also filters by {@code b.y < 5}, so that both
 * scans can skip files. The new predicates are left on the inputs of the join, for pushdown to move further.
 */
public final class PredicateInference {
    /** A relation, and restrictions and equalities of columns that hold for each of its rows. */
    private record Known(Relation relation, List<Expression> facts) {}

    private PredicateInference() {}

    public static Relation apply(Relation relation) {
        return infer(relation).relation();
    }

    private static Known infer(Relation relation) {
        if (relation instanceof Join join) {
            return acrossJoin(join);
        }
        if (!(relation instanceof Relation.Unary unary)) {
            return new Known(relation.mapInputs(PredicateInference::apply), List.of());
        }
        Known input = infer(unary.input());
        Relation rebuilt = unary.withInput(input.relation());
        if (relation instanceof Filter filter) {
            List<Expression> facts = Lists.concat(input.facts(), factsAmong(filter.conditions()));
            List<Expression> inferred = consequences(facts);
            return new Known(Filter.of(rebuilt, inferred), Lists.concat(facts, inferred));
        }
        if (relation instanceof Aggregate aggregate) {
            return new Known(rebuilt, Lists.filter(input.facts(), ColumnSet.of(aggregate.commonKeys())::covers));
        }
        return new Known(rebuilt, input.facts());
    }

    private static Known acrossJoin(Join join) {
        Known left = infer(join.left());
        Known right = infer(join.right());
        if (join.type() == JoinType.FULL) {
            return new Known(join.withSides(left.relation(), right.relation()), List.of());
        }
        List<Expression> facts = Lists.concat(Lists.concat(left.facts(), right.facts()), factsAmong(join.conditions()));
        List<Expression> inferred = consequences(facts);
        List<Expression> forLeft = join.type().dropsUnmatchedLeft() ? about(join.left(), inferred) : List.of();
        Join filtered = join.withSides(
                Filter.of(left.relation(), forLeft), Filter.of(right.relation(), about(join.right(), inferred)));
        return new Known(
                filtered,
                join.type() == JoinType.INNER ? Lists.concat(facts, inferred) : Lists.concat(left.facts(), forLeft));
    }

    private static List<Expression> about(Relation relation, List<Expression> predicates) {
        return predicates.isEmpty() ? predicates : Lists.filter(predicates, relation.columns()::covers);
    }

    private static List<Expression> factsAmong(List<Expression> predicates) {
        return Lists.filter(
                predicates,
                predicate -> restrictedColumn(predicate).isPresent()
                        || columnEquality(predicate).isPresent());
    }

    /** The restrictions that follow from the facts and are not among them. */
    private static List<Expression> consequences(List<Expression> facts) {
        Equivalences equal = new Equivalences();
        for (Expression fact : facts) {
            columnEquality(fact).ifPresent(equality -> equal.add(equality.left(), equality.right()));
        }
        if (equal.isEmpty()) {
            return List.of();
        }
        Set<Expression> known = new HashSet<>(facts);
        Set<Expression> carried = new HashSet<>();
        List<Expression> inferred = new ArrayList<>();
        for (Expression fact : facts) {
            Column column = restrictedColumn(fact).orElse(null);
            if (column != null && !carried.contains(fact)) {
                for (Expression other : equal.classOf(column)) {
                    Expression copy =
                            Substitution.of(List.of(column), List.of(other)).apply(fact);
                    if (carried.add(copy) && !known.contains(copy)) {
                        inferred.add(copy);
                    }
                }
            }
        }
        return inferred;
    }

    private static Optional<Comparison> columnEquality(Expression predicate) {
        return Comparison.of(predicate)
                .filter(comparison -> comparison.isEquality()
                        && comparison.left() instanceof Column
                        && comparison.right() instanceof Column
                        && comparison.left().type().equals(comparison.right().type()));
    }

    /** The column that a predicate compares with constants, if that is all that it does. */
    private static Optional<Column> restrictedColumn(Expression predicate) {
        if (Comparison.of(predicate).isEmpty() && !(predicate instanceof InList)) {
            return Optional.empty();
        }
        List<Expression> varying = Lists.filter(predicate.children(), operand -> !Traits.isConstant(operand));
        return varying.size() == 1 && varying.get(0) instanceof Column column && !Traits.canFail(predicate)
                ? Optional.of(column)
                : Optional.empty();
    }
}
