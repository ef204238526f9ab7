package io.lakehouse.planner.physical;

import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the aggregates that a plan computes more than once, as when a view or a subquery is written twice, so that
 * each can be computed once. An aggregate's result is small beside its input, which makes keeping it pay.
 *
 * <p>Physical nodes name columns by position, so equal work is equal nodes. The plan is translated once to learn
 * which aggregates those are, and if there are any, again with each of them shared.
 */
final class RepeatedAggregates {
    private final Map<PlanNode, List<Aggregate>> occurrences = new LinkedHashMap<>();
    private final IdentityHashMap<Aggregate, Integer> sharedIds = new IdentityHashMap<>();

    /** The node to use for an aggregate that was translated to this one. */
    PlanNode share(Aggregate aggregate, PlanNode node) {
        // Shared inputs make the physical plan a graph, which hashing would walk once for every path.
        if (sharedIds.isEmpty() && !aggregate.anyNode(SharedScan.class::isInstance)) {
            occurrences.computeIfAbsent(node, key -> new ArrayList<>()).add(aggregate);
        }
        Integer id = sharedIds.get(aggregate);
        return id == null ? node : new PlanNode.Shared(id, node);
    }

    /** After the first translation: whether a second would share anything. */
    boolean findRepeats(Identities identities) {
        for (List<Aggregate> equal : occurrences.values()) {
            if (equal.size() > 1 && !equal.get(0).anyNode(Relation::isVolatile)) {
                int id = identities.relation();
                equal.forEach(aggregate -> sharedIds.put(aggregate, id));
            }
        }
        return !sharedIds.isEmpty();
    }
}
