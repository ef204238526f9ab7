package io.lakehouse.planner.optimizer.importer;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.algebra.CommonTableNode;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Recursion;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import io.lakehouse.planner.optimizer.logical.Sort;
import io.lakehouse.planner.optimizer.logical.Window;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.logical.WorkTable;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Decides whether the mentions of a WITH item read one result or each compute their own. A cheap item is repeated, so
 * that each mention gets its own predicates and columns pushed into the scan. One whose rows might differ from run to
 * run is always shared.
 */
final class CommonTables {

    /** Beyond this many nodes an item is always shared, or items built on one another could double at each step. */
    private static final int MAX_REPEATED_NODES = 64;

    private record Definition(int id, Plan plan) {}

    private final Identities identities;
    private final boolean sharesCostlyItems;

    /** In the order in which they were completed, so each reads only earlier ones. */
    private final Map<CommonTableNode, Definition> definitions = new LinkedHashMap<>();

    private final Set<CommonTableNode> repeated = new HashSet<>();
    private final Set<Integer> readAgain = new HashSet<>();

    CommonTables(Identities identities, Set<Pass> disabled) {
        this.identities = identities;
        this.sharesCostlyItems = !disabled.contains(Pass.COMMON_TABLE_SHARING);
    }

    Plan mention(CommonTableNode table, Supplier<Plan> reader) {
        Definition known = definitions.get(table);
        if (known != null) {
            readAgain.add(known.id());
            List<Column> columns = identities.copies(known.plan().result());
            return new Plan(new SharedScan(known.id(), columns, known.plan().result()), columns);
        }
        Plan plan = reader.get();
        if (isSelfContained(plan.relation()) && deservesSharing(plan.relation())) {
            // The first mention keeps the item's own columns, so the item can take its place if it is the only one.
            Definition definition = new Definition(identities.relation(), plan);
            definitions.put(table, definition);
            List<Column> columns = Lists.distinct(plan.result());
            return new Plan(new SharedScan(definition.id(), columns, columns), plan.result());
        }
        if (!repeated.add(table) && plan.relation().anyNode(Relation::isVolatile)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "The WITH item '" + table.name() + "' reads an outer query and calls a volatile function,"
                            + " so it can be used only once");
        }
        return plan;
    }

    private static boolean isSelfContained(Relation relation) {
        return relation.correlatedColumns().isEmpty()
                && !relation.anyNode(node -> node instanceof WorkTable table
                        && !relation.anyNode(other -> other instanceof Recursion own && own.id() == table.id()));
    }

    private boolean deservesSharing(Relation relation) {
        return size(relation) > MAX_REPEATED_NODES
                || relation.anyNode(node -> mayVary(node) || (sharesCostlyItems && isCostly(node)));
    }

    /** A limit or a window may break ties either way, and floating-point sums depend on the order of their terms. */
    private static boolean mayVary(Relation node) {
        return node.isVolatile()
                || node instanceof Limit
                || node instanceof Window
                || (node instanceof Aggregate aggregate && !aggregate.calls().isEmpty());
    }

    private static boolean isCostly(Relation node) {
        return node instanceof Aggregate || node instanceof Join || node instanceof Recursion || node instanceof Sort;
    }

    private static int size(Relation relation) {
        return 1 + relation.inputs().stream().mapToInt(CommonTables::size).sum();
    }

    /** Adds the items that are read more than once above the query, and puts the others in place. */
    Relation defineAround(Relation query) {
        List<Definition> innermostFirst = new ArrayList<>(definitions.values());
        Collections.reverse(innermostFirst);
        Relation whole = query;
        for (Definition definition : innermostFirst) {
            Relation relation = definition.plan().relation();
            whole = readAgain.contains(definition.id())
                    ? new With(definition.id(), relation, whole)
                    : whole.rewriteUpwards(
                            node -> node instanceof SharedScan scan && scan.id() == definition.id() ? relation : node);
        }
        return whole;
    }
}
