package io.lakehouse.execution.engine;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.relational.SharedRows;
import io.lakehouse.execution.spill.Page;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the leaves of a plan can refer to: the shared subplans, and the previous round of each recursion around them.
 * There is one scope for a query, and one within it for each round of a recursion.
 */
final class Scope implements AutoCloseable {
    private final @Nullable Scope parent;
    private final int recursionId;
    private final List<Page> previousRound;
    private final Map<Integer, SharedRows> shared = new HashMap<>();

    Scope() {
        this(null, 0, List.of());
    }

    private Scope(@Nullable Scope parent, int recursionId, List<Page> previousRound) {
        this.parent = parent;
        this.recursionId = recursionId;
        this.previousRound = previousRound;
    }

    Scope enterRound(int id, List<Page> pages) {
        return new Scope(this, id, pages);
    }

    List<Page> previousRound(int id) {
        Scope outer = requireNonNull(parent, "A work table is outside its recursion");
        return id == recursionId ? previousRound : outer.previousRound(id);
    }

    /** The rows of a shared subplan, kept in the outermost scope in which they do not change. */
    SharedRows sharedRows(PlanNode.Shared node, Function<Scope, SharedRows> create) {
        if (parent != null && !reads(node, recursionId)) {
            return parent.sharedRows(node, create);
        }
        return shared.computeIfAbsent(node.id(), id -> create.apply(this));
    }

    private static boolean reads(PlanNode node, int recursionId) {
        if (node instanceof PlanNode.WorkTable table) {
            return table.id() == recursionId;
        }
        return node.inputs().stream().anyMatch(input -> reads(input, recursionId));
    }

    /** An operator that closes this scope with itself. */
    Operator closingWith(Operator operator) {
        return new Operator() {
            @Override
            public @Nullable Stage nextStage() {
                return operator.nextStage();
            }

            @Override
            public void close() {
                operator.close();
                Scope.this.close();
            }
        };
    }

    @Override
    public void close() {
        shared.values().forEach(SharedRows::close);
    }
}
