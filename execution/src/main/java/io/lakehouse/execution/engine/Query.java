package io.lakehouse.execution.engine;

import io.lakehouse.execution.explain.Profile;
import io.lakehouse.execution.memory.MemoryBudget;
import io.lakehouse.execution.memory.QueryMemory;
import io.lakehouse.execution.pipeline.Failures;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Sink;
import io.lakehouse.execution.pipeline.WorkerPool;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.spill.PageStore;
import io.lakehouse.storage.vector.Batch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a plan, and the memory and files that it holds until it is closed. */
final class Query implements AutoCloseable {
    private final RunContext run;
    private final QueryContext context;

    Query(WorkerPool pool, RunContext run) {
        this.run = run;
        Resources resources = run.resources();
        QueryMemory memory = MemoryBudget.shared().open(resources.memoryLimit());
        PageStore pages = new PageStore(memory, resources.temporaryDirectory(), resources.forcesSpilling());
        int threads = Math.min(resources.threads(), MemoryBudget.shared().maxThreads());
        context = new QueryContext(pool, threads, memory, pages, run.cancellation());
    }

    QueryContext context() {
        return context;
    }

    Operator compile(PlanNode plan) {
        return compile(plan, null);
    }

    Operator compile(PlanNode plan, @Nullable Profile profile) {
        return new PlanCompiler(context, run, profile, new Scope()).compile(plan);
    }

    void drain(Operator root, Supplier<? extends Consumer<Batch>> sinks) {
        Supplier<Sink> adapters = () -> {
            Consumer<Batch> sink = sinks.get();
            return (batch, morsel) -> sink.accept(batch);
        };
        try {
            context.cancellation().resume();
            context.checkCancelled();
            context.drain(root, adapters);
        } catch (VirtualMachineError e) {
            throw Failures.translate(e);
        }
    }

    @Override
    public void close() {
        context.pages().close();
        context.memory().close();
    }
}
