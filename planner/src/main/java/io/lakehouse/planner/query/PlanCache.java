package io.lakehouse.planner.query;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.optimizer.estimate.TableFacts;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Scan;
import io.lakehouse.storage.type.Bytes;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The most recently used plans, found by what a query means and not by its text.
 *
 * <p>The key is the logical plan before optimization, in which every name, view, column and type has been resolved
 * against the catalog as it is now. So nothing needs to invalidate an entry: after DDL the query has another key, and a
 * commit changes nothing that the plan's answer depends on. So that the order of joins stays good, the key of a query
 * with joins also holds the magnitude of each table's size.
 */
final class PlanCache {
    /** The nodes and expression nodes of all keys together. */
    private static final int CAPACITY = 100_000;

    /** Statements that differ only in their literals are seldom seen again, and should not fill the capacity. */
    static final int MAX_PLANS = 1_000;

    /** A larger plan, such as that of a long VALUES list, is rarely seen again and would push out many others. */
    private static final int MAX_WEIGHT = CAPACITY / 20;

    /** A text or binary literal weighs one node for this many characters or bytes. */
    private static final int LITERAL_LENGTH_PER_NODE = 32;

    private record Key(Plan plan, Set<Pass> disabled, List<Integer> magnitudes) {}

    private record Entry(PlanNode plan, long weight) {}

    /** The least recently used comes first. */
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private long weight;

    PlanNode get(Plan query, TableFacts tables, Set<Pass> disabled, Supplier<PlanNode> planner) {
        long queryWeight = weigh(query.relation());
        if (queryWeight > MAX_WEIGHT) {
            return planner.get();
        }
        boolean hasJoins = query.relation().anyNode(Join.class::isInstance);
        Key key = new Key(query, Set.copyOf(disabled), hasJoins ? tables.magnitudes() : List.of());
        Entry entry = find(key);
        if (entry == null) {
            entry = new Entry(planner.get(), queryWeight);
            add(key, entry);
        }
        return entry.plan();
    }

    synchronized void forgetJoinPlans() {
        entries.keySet().removeIf(key -> !key.magnitudes().isEmpty());
        weight = entries.values().stream().mapToLong(Entry::weight).sum();
    }

    private synchronized @Nullable Entry find(Key key) {
        return entries.get(key);
    }

    private synchronized void add(Key key, Entry entry) {
        if (entries.putIfAbsent(key, entry) == null) {
            weight += entry.weight();
        }
        Iterator<Entry> oldestFirst = entries.values().iterator();
        while (weight > CAPACITY || entries.size() > MAX_PLANS) {
            weight -= oldestFirst.next().weight();
            oldestFirst.remove();
        }
    }

    private static long weigh(Relation relation) {
        long nodes = 1L + (relation instanceof Scan scan ? scan.fields().size() : 0);
        for (Expression expression : relation.expressions()) {
            nodes += weigh(expression);
        }
        for (Relation input : relation.inputs()) {
            nodes += weigh(input);
        }
        return nodes;
    }

    private static long weigh(Expression expression) {
        long nodes = 1;
        if (expression instanceof Literal literal && literal.value() instanceof String text) {
            nodes += text.length() / LITERAL_LENGTH_PER_NODE;
        } else if (expression instanceof Literal literal && literal.value() instanceof Bytes bytes) {
            nodes += bytes.length() / LITERAL_LENGTH_PER_NODE;
        }
        for (Expression child : expression.children()) {
            nodes += weigh(child);
        }
        return nodes;
    }
}
