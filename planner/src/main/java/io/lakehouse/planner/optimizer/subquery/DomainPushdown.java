package io.lakehouse.planner.optimizer.subquery;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Measure;
import io.lakehouse.planner.optimizer.logical.Ordering;
import io.lakehouse.planner.optimizer.logical.Recursion;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import io.lakehouse.planner.optimizer.logical.Sort;
import io.lakehouse.planner.optimizer.logical.Union;
import io.lakehouse.planner.optimizer.logical.Window;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.logical.WorkTable;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Rewrites a correlated relation to yield its rows for every value of the outer columns, labelled with that value. */
final class DomainPushdown {
    /** A rewritten relation, and its columns that hold the outer value of each row. */
    record Keyed(Relation relation, List<Column> keys) {}

    private final int outerId;
    private final List<Column> outer;
    private final ColumnSet outerSet;
    private final Identities identities;

    /** The recursions being rewritten, whose work tables carry the keys. */
    private final Set<Integer> keyedRecursions = new HashSet<>();

    /** @param outerId the shared relation that the outer columns belong to */
    DomainPushdown(int outerId, List<Column> outer, Identities identities) {
        this.outerId = outerId;
        this.outer = outer;
        this.outerSet = ColumnSet.of(outer);
        this.identities = identities;
    }

    Keyed push(Relation relation) {
        if (!isCorrelated(relation)) {
            Keyed domain = domain();
            return new Keyed(Join.of(JoinType.INNER, relation, domain.relation(), List.of()), domain.keys());
        }
        if (relation instanceof Join join) {
            return intoJoin(join);
        }
        if (relation instanceof Aggregate aggregate) {
            return intoAggregate(aggregate);
        }
        if (relation instanceof Limit limit) {
            return intoLimit(limit);
        }
        if (relation instanceof Sort sort) {
            return push(sort.input());
        }
        if (relation instanceof Relation.Unary unary) {
            Keyed input = push(unary.input());
            Relation rewritten = unary.withInput(input.relation()).mapExpressions(binding(input));
            return new Keyed(
                    rewritten instanceof Window window ? window.alsoPartitionedBy(input.keys()) : rewritten,
                    input.keys());
        }
        return intoBranches(relation);
    }

    private Keyed intoBranches(Relation relation) {
        if (relation instanceof With with) {
            Keyed body = push(with.body());
            return new Keyed(new With(with.id(), with.definition(), body.relation()), body.keys());
        }
        List<Column> keys = identities.copies(outer);
        List<Column> output = Lists.concat(relation.output(), keys);
        if (relation instanceof Union union) {
            return new Keyed(new Union(output, Lists.map(union.branches(), this::intoBranch)), keys);
        }
        if (relation instanceof Recursion recursion) {
            keyedRecursions.add(recursion.id());
            Union.Branch anchor = intoBranch(recursion.anchor());
            Union.Branch step = intoBranch(recursion.step());
            return new Keyed(new Recursion(recursion.id(), output, anchor, step, recursion.distinct()), keys);
        }
        if (relation instanceof WorkTable table) {
            return new Keyed(new WorkTable(table.id(), output), keys);
        }
        throw new IllegalStateException("A leaf reads outer columns: " + relation);
    }

    private Union.Branch intoBranch(Union.Branch branch) {
        Keyed keyed = push(branch.relation());
        return new Union.Branch(keyed.relation(), Lists.concat(branch.columns(), keyed.keys()));
    }

    private boolean isCorrelated(Relation relation) {
        return relation.reads(outerSet) || readsKeyedWorkTable(relation);
    }

    private boolean readsKeyedWorkTable(Relation relation) {
        return relation.anyNode(node -> node instanceof WorkTable table && keyedRecursions.contains(table.id()));
    }

    private Keyed domain() {
        List<Column> keys = identities.copies(outer);
        return new Keyed(Aggregate.distinct(new SharedScan(outerId, keys, outer), keys), keys);
    }

    private Substitution binding(Keyed keyed) {
        return Substitution.of(outer, keyed.keys());
    }

    private Keyed intoJoin(Join join) {
        boolean lateral = join.isLateral();
        if (lateral && readsKeyedWorkTable(join.right())) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "A correlated recursive query cannot read itself from within a correlated subquery");
        }
        if (!lateral && join.type() == JoinType.INNER && !isCorrelated(join.left())) {
            Keyed right = push(join.right());
            return new Keyed(
                    join.withSides(join.left(), right.relation()).mapExpressions(binding(right)), right.keys());
        }
        Keyed left = push(join.left());
        Substitution binding = binding(left);
        Join bound = join.mapExpressions(binding);
        if (lateral || (join.type() != JoinType.FULL && !isCorrelated(join.right()))) {
            // A lateral right side now reads the outer value from its own left side, and has its turn later.
            Relation right = join.right().rewriteUpwards(node -> node.mapExpressions(binding));
            return new Keyed(bound.withSides(left.relation(), right), left.keys());
        }
        Keyed right = push(join.right());
        Join joined = bound.withSides(left.relation(), right.relation())
                .withConditions(Lists.concat(Terms.allNotDistinct(left.keys(), right.keys()), bound.conditions()));
        return join.type() == JoinType.FULL ? keysOfEitherSide(joined, left, right) : new Keyed(joined, left.keys());
    }

    private Keyed keysOfEitherSide(Join join, Keyed left, Keyed right) {
        List<Column> keys = identities.copies(outer);
        List<Assignment> assignments = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            assignments.add(new Assignment(
                    keys.get(i), Terms.coalesce(left.keys().get(i), right.keys().get(i))));
        }
        return new Keyed(Compute.of(join, assignments), keys);
    }

    private Keyed intoAggregate(Aggregate aggregate) {
        Keyed input = push(aggregate.input());
        if (!aggregate.hasEmptySet()) {
            return new Keyed(aggregate.withInput(input.relation()).withMoreKeys(input.keys()), input.keys());
        }
        // Every outer value needs its row, even with no input: it gets a padding row that no function counts.
        Keyed domain = domain();
        Column present = identities.column(DataType.BOOLEAN);
        Relation padded = Join.of(
                JoinType.LEFT,
                domain.relation(),
                Compute.of(input.relation(), present, Literal.TRUE),
                Terms.allNotDistinct(domain.keys(), input.keys()));
        List<Measure> calls =
                Lists.map(aggregate.calls(), call -> call.filter() == null ? call.withFilter(present) : call);
        Aggregate grouped = aggregate.withInput(padded).withResults(calls, aggregate.groupings());
        Relation result = aggregate.keys().isEmpty()
                ? grouped.withMoreKeys(domain.keys())
                : withoutPaddingGroups(grouped, present, domain.keys());
        return new Keyed(result, domain.keys());
    }

    /** A padding row must make a group only in the sets that were empty. */
    private Relation withoutPaddingGroups(Aggregate aggregate, Column present, List<Column> domainKeys) {
        Column rows = identities.column(DataType.BIGINT);
        Column absentKeys = identities.column(DataType.BIGINT);
        Measure count = Measure.of(rows, Terms.bind("count", List.of(present)), List.of(present));
        Aggregate counted = aggregate
                .withResults(
                        Lists.concat(aggregate.calls(), List.of(count)),
                        Lists.concat(
                                aggregate.groupings(), List.of(new Aggregate.Grouping(absentKeys, aggregate.keys()))))
                .withMoreKeys(domainKeys);
        Expression inEmptySet =
                Terms.equal(absentKeys, Terms.bigint((1L << aggregate.keys().size()) - 1));
        Expression hasRows = Expressions.call(OperatorNames.GREATER, rows, Terms.bigint(0));
        return Filter.of(counted, List.of(Expressions.or(List.of(hasRows, inEmptySet))));
    }

    /** Numbers the rows of each outer value and keeps a range of the numbers. */
    private Keyed intoLimit(Limit limit) {
        Keyed input = push(limit.input());
        List<Ordering> order = limit.input() instanceof Sort sort ? sort.keys() : List.of();
        Column number = identities.column(DataType.BIGINT);
        Expression position =
                Expressions.call(OperatorNames.MINUS, number, Terms.coalesce(limit.offset(), Terms.bigint(0)));
        List<Expression> range = List.of(
                Comparison.Operator.GREATER.apply(position, Terms.bigint(0)),
                Comparison.Operator.LESS_OR_EQUAL.apply(
                        position, Terms.coalesce(limit.count(), Terms.bigint(Long.MAX_VALUE))));
        return new Keyed(
                Filter.of(Window.numbering(input.relation(), input.keys(), order, number), range), input.keys());
    }
}
