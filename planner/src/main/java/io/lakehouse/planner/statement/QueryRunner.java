package io.lakehouse.planner.statement;

import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs the plan of one {@link PlannedQuery}, here or on another engine. */
interface QueryRunner {
    /** The optimizer's passes whose plans it cannot run. */
    Set<Pass> unsuitablePasses();

    BatchReader stream(PlanNode plan, long maxRows);

    /** Feeds the rows to a sink for each thread, and returns their number. */
    long run(PlanNode plan, Supplier<Consumer<Batch>> sinks);

    /** Feeds the rows to one sink in their order, and returns their number. */
    default long runInOrder(PlanNode plan, Consumer<Batch> sink) {
        long rows = 0;
        try (BatchReader reader = stream(plan, Long.MAX_VALUE)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                sink.accept(batch);
                rows += batch.size();
            }
        }
        return rows;
    }

    List<String> explain(PlanNode plan);
}
