package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import io.lakehouse.planner.optimizer.logical.Sort;
import io.lakehouse.planner.optimizer.logical.Union;
import io.lakehouse.planner.optimizer.logical.Unnest;
import io.lakehouse.planner.optimizer.logical.Window;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Disjunctions;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Simplifier;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves each predicate as near to the scans as it can go, into the conditions of a join if it reads both sides. An
 * outer join whose added nulls a predicate rejects becomes an inner join. Predicates keep their order, so one that
 * guards another against an error still does.
 */
public final class PredicatePushdown {
    /** A computed value is copied into a predicate only while the predicate stays this small. */
    private static final int MAX_INLINED_SIZE = 200;

    /** Nor is a predicate this deep made deeper, or nested subqueries would each add to all that pass. */
    private static final int MAX_INLINED_DEPTH = 16;

    /** By shared relation, what each of its readers asks of a row, in terms of the definition's columns. */
    private final Map<Integer, List<Expression>> sharedDemands = new HashMap<>();

    private PredicatePushdown() {}

    public static Relation apply(Relation relation) {
        return new PredicatePushdown().push(relation, List.of());
    }

    /** The relation filtered by the predicates, none of which is volatile. */
    private Relation push(Relation relation, List<Expression> predicates) {
        if (relation instanceof Filter filter) {
            return throughFilter(filter, predicates);
        }
        if (relation instanceof Compute compute) {
            return throughCompute(compute, predicates);
        }
        if (relation instanceof Join join) {
            return throughJoin(join, predicates);
        }
        if (relation instanceof Union union) {
            return new Union(union.output(), Lists.map(union.branches(), branch -> into(branch, union, predicates)));
        }
        if (relation instanceof With with) {
            return throughWith(with, predicates);
        }
        if (relation instanceof SharedScan scan) {
            noteDemand(scan, predicates);
        }
        if (relation instanceof Relation.Unary unary && !predicates.isEmpty()) {
            return throughUnary(unary, predicates);
        }
        return Filter.of(relation.mapInputs(input -> push(input, List.of())), Lists.distinct(predicates));
    }

    private Relation throughUnary(Relation.Unary relation, List<Expression> predicates) {
        ColumnSet testable = testableBelow(relation);
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression predicate : predicates) {
            if (!testable.isEmpty() && testable.covers(predicate)) {
                below.add(predicate);
            } else {
                above.add(predicate);
                below.addAll(Disjunctions.implied(predicate, testable));
            }
        }
        return Filter.of(relation.withInput(push(relation.input(), below)), Lists.distinct(above));
    }

    /** The columns on which filtering a node's input has the same effect as filtering its output. */
    private static ColumnSet testableBelow(Relation.Unary relation) {
        if (relation instanceof Aggregate aggregate) {
            return ColumnSet.of(aggregate.commonKeys());
        }
        if (relation instanceof Window window) {
            return ColumnSet.of(window.partition());
        }
        return relation instanceof Unnest || relation instanceof Sort
                ? relation.input().columns()
                : ColumnSet.EMPTY;
    }

    private Relation throughFilter(Filter filter, List<Expression> predicates) {
        List<Expression> stable = Lists.filter(filter.conditions(), condition -> !Traits.isVolatile(condition));
        Relation input = push(filter.input(), Lists.concat(stable, predicates));
        return Filter.of(input, Lists.filter(filter.conditions(), Traits::isVolatile));
    }

    private Relation throughCompute(Compute compute, List<Expression> predicates) {
        Substitution inlining = Assignment.inlining(compute.assignments());
        ColumnSet computed = ColumnSet.of(compute.computed());
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression predicate : predicates) {
            Expression inlined = inlining.apply(predicate);
            if (!above.isEmpty() && Traits.canFail(predicate)) {
                above.add(predicate);
            } else if (!computed.touches(predicate)) {
                below.add(predicate);
            } else if (Traits.isVolatile(inlined) || growsTooLarge(predicate, inlined)) {
                above.add(predicate);
            } else {
                below.addAll(Simplifier.conditions(List.of(inlined)));
            }
        }
        return Filter.of(compute.withInput(push(compute.input(), below)), above);
    }

    private static boolean growsTooLarge(Expression predicate, Expression inlined) {
        int depth = Traits.depth(predicate);
        return Traits.size(inlined) > Traits.size(predicate) + MAX_INLINED_SIZE
                || (depth > MAX_INLINED_DEPTH && Traits.depth(inlined) > depth);
    }

    private Union.Branch into(Union.Branch branch, Union union, List<Expression> predicates) {
        List<Expression> renamed = Lists.map(predicates, Substitution.of(union.output(), branch.columns()));
        return branch.withRelation(push(branch.relation(), renamed));
    }

    private Relation throughJoin(Join original, List<Expression> predicates) {
        Join join = OuterJoins.narrow(original, predicates);
        JoinPredicates placed = JoinPredicates.place(join, predicates);
        Join pushed = join.withSides(push(join.left(), placed.left()), push(join.right(), placed.right()));
        return Filter.of(pushed.withConditions(placed.conditions()), placed.above());
    }

    /** The readers keep their predicates; the definition drops the rows that none of them wants. */
    private Relation throughWith(With with, List<Expression> predicates) {
        Relation body = push(with.body(), predicates);
        Expression wanted = Expressions.or(sharedDemands.getOrDefault(with.id(), List.of(Literal.TRUE)));
        return new With(with.id(), push(with.definition(), Simplifier.conditions(List.of(wanted))), body);
    }

    private void noteDemand(SharedScan scan, List<Expression> predicates) {
        Expression demand = Expressions.and(Lists.filter(predicates, predicate -> !Traits.canFail(predicate)));
        sharedDemands
                .computeIfAbsent(scan.id(), id -> new ArrayList<>())
                .add(Substitution.of(scan.output(), scan.sources()).apply(demand));
    }
}
