package io.lakehouse.planner.statement;

import io.lakehouse.execution.engine.QueryExecutor;
import io.lakehouse.execution.engine.RunContext;
import io.lakehouse.execution.pipeline.DeepStack;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.analysis.AnalyzedQuery;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a query in this process. */
final class EmbeddedRunner implements QueryRunner {
    private final AnalyzedQuery query;
    private final StatementContext context;
    private final QueryExecutor executor;
    private @Nullable List<String> measurements;

    EmbeddedRunner(AnalyzedQuery query, StatementContext context) {
        this.query = query;
        this.context = context;
        this.executor = context.services().executor();
    }

    @Override
    public Set<Pass> unsuitablePasses() {
        return Set.of();
    }

    @Override
    public BatchReader stream(PlanNode plan, long maxRows) {
        BatchReader rows = query.withRoom(() -> executor.start(plan, context.runContext(query.snapshots()), maxRows));
        return query.deep() ? DeepStack.reading(rows) : rows;
    }

    @Override
    public long run(PlanNode plan, Supplier<Consumer<Batch>> sinks) {
        return query.withRoom(() -> run(plan, sinks, context));
    }

    private long run(PlanNode plan, Supplier<Consumer<Batch>> sinks, StatementContext within) {
        RunContext run = within.runContext(query.snapshots());
        LongAdder rows = new LongAdder();
        Supplier<Consumer<Batch>> counting = () -> sinks.get().andThen(batch -> rows.add(batch.size()));
        if (context.measuring()) {
            measurements = executor.explainAnalyze(plan, run, counting);
        } else {
            executor.run(plan, run, counting);
        }
        return rows.sum();
    }

    /** Only a run into sinks is measured, and that keeps the order on one thread alone. */
    @Override
    public long runInOrder(PlanNode plan, Consumer<Batch> sink) {
        return context.measuring()
                ? query.withRoom(() -> run(plan, () -> sink, context.onOneThread()))
                : QueryRunner.super.runInOrder(plan, sink);
    }

    @Override
    public List<String> explain(PlanNode plan) {
        return measurements == null
                ? query.withRoom(() -> executor.explain(plan, context.runContext(query.snapshots())))
                : measurements;
    }
}
