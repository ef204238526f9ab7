package io.lakehouse.planner.optimizer.join;

import io.lakehouse.planner.optimizer.estimate.Estimator;
import io.lakehouse.planner.optimizer.estimate.JoinedInputs;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.ArrayList;
import java.util.List;

/** Reorders each run of inner joins by estimated cost, and places the semi, anti and left joins among them. */
public final class JoinOrdering {
    /** A semi join that keeps no more than this share of one input is applied to it before any other join. */
    private static final double SELECTIVE_SHARE = 0.5;

    private final Estimator estimator;

    private JoinOrdering(Estimator estimator) {
        this.estimator = estimator;
    }

    public static Relation apply(Relation relation, Estimator estimator) {
        return new JoinOrdering(estimator).reorder(relation);
    }

    private Relation reorder(Relation relation) {
        if (!(relation instanceof Join top) || !JoinRegion.canStartAt(top)) {
            return relation.mapInputs(this::reorder);
        }
        JoinRegion region = JoinRegion.of(top);
        List<Relation> inputs = Lists.map(region.inputs(), this::reorder);
        List<Join> attachments = new ArrayList<>();
        for (Join original : region.attachments()) {
            Join attachment = original.withSides(original.left(), reorder(original.right()));
            if (inputs.size() == 1 || !attachEarly(attachment, inputs)) {
                attachments.add(attachment);
            }
        }
        JoinedInputs joined = new JoinedInputs(inputs, region.predicates());
        JoinTree order = JoinEnumerator.order(joined.graph(estimator));
        return new JoinAssembly(joined, order, attachments).build();
    }

    private boolean attachEarly(Join attachment, List<Relation> inputs) {
        if (attachment.type() != JoinType.SEMI) {
            return false;
        }
        ColumnSet read =
                ColumnSet.of(attachment.conditions()).minus(attachment.right().columns());
        for (int i = 0; i < inputs.size(); i++) {
            if (inputs.get(i).columns().containsAll(read)) {
                Join early = attachment.withSides(inputs.get(i), attachment.right());
                if (estimator.matchedShare(early) <= SELECTIVE_SHARE) {
                    inputs.set(i, early);
                    return true;
                }
            }
        }
        return false;
    }
}
