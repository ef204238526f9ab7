package io.lakehouse.planner.optimizer.join;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.planner.optimizer.estimate.JoinedInputs;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the joins of a chosen order: each predicate at the lowest join that can test it. */
final class JoinAssembly {
    private final JoinedInputs joined;
    private final JoinTree order;
    private final List<Expression> untested;

    /** By the inputs of a subtree, the joins that go directly above it. */
    private final Map<Long, List<Join>> attachments = new HashMap<>();

    JoinAssembly(JoinedInputs joined, JoinTree order, List<Join> attachments) {
        this.joined = joined;
        this.order = order;
        this.untested = new ArrayList<>(joined.others());
        for (Join attachment : attachments) {
            long read = joined.inputsRead(Expressions.and(attachment.conditions()));
            for (Join.Membership pair : attachment.memberships()) {
                read |= joined.inputsRead(pair.value());
            }
            this.attachments
                    .computeIfAbsent(smallestHolding(order, read).inputs(), inputs -> new ArrayList<>())
                    .add(attachment);
        }
    }

    /** Of the subtrees that join all of some inputs, the one with the fewest rows, and of equals the highest. */
    private static JoinTree smallestHolding(JoinTree tree, long inputs) {
        JoinTree smallest = tree;
        if (tree instanceof JoinTree.Branch branch) {
            for (JoinTree side : List.of(branch.probe(), branch.build())) {
                if ((inputs & ~side.inputs()) == 0) {
                    JoinTree candidate = smallestHolding(side, inputs);
                    smallest = candidate.rows() < smallest.rows() ? candidate : smallest;
                }
            }
        }
        return smallest;
    }

    Relation build() {
        return build(order);
    }

    private Relation build(JoinTree tree) {
        Relation relation = tree instanceof JoinTree.Branch branch ? join(branch) : input((JoinTree.Leaf) tree);
        for (Join attachment : attachments.getOrDefault(tree.inputs(), List.of())) {
            relation = attachment.withSides(relation, attachment.right());
        }
        return relation;
    }

    private Relation input(JoinTree.Leaf leaf) {
        List<Expression> conditions = new ArrayList<>();
        for (JoinedInputs.EqualValues equal : joined.equalValues()) {
            List<Expression> values = valuesIn(leaf, equal);
            for (int i = 1; i < values.size(); i++) {
                conditions.add(equal.operator().apply(values.get(0), values.get(i)));
            }
        }
        conditions.addAll(takeTestable(leaf));
        return Filter.of(joined.inputs().get(leaf.input()), conditions);
    }

    private Relation join(JoinTree.Branch branch) {
        Relation probe = build(branch.probe());
        Relation build = build(branch.build());
        List<Expression> conditions = new ArrayList<>();
        for (JoinedInputs.EqualValues equal : joined.equalValues()) {
            List<Expression> left = valuesIn(branch.probe(), equal);
            List<Expression> right = valuesIn(branch.build(), equal);
            if (!left.isEmpty() && !right.isEmpty()) {
                conditions.add(equal.operator().apply(left.get(0), right.get(0)));
            }
        }
        conditions.addAll(takeTestable(branch));
        return Join.of(JoinType.INNER, probe, build, conditions);
    }

    /** The probe side's values come first: a join filter on them reaches the largest scan. */
    private static List<Expression> valuesIn(JoinTree tree, JoinedInputs.EqualValues equal) {
        List<JoinedInputs.Member> members =
                Lists.filter(equal.members(), member -> (tree.inputs() & (1L << member.input())) != 0);
        return members.size() > 1 && tree instanceof JoinTree.Branch branch
                ? Lists.concat(valuesIn(branch.probe(), equal), valuesIn(branch.build(), equal))
                : Lists.map(members, JoinedInputs.Member::value);
    }

    private List<Expression> takeTestable(JoinTree tree) {
        List<Expression> testable = Lists.filter(untested, other -> (joined.inputsRead(other) & ~tree.inputs()) == 0);
        untested.removeAll(testable);
        return testable;
    }
}
