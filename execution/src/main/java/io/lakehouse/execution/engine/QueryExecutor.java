package io.lakehouse.execution.engine;

import io.lakehouse.execution.explain.PlanText;
import io.lakehouse.execution.explain.Profile;
import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.WorkerPool;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.relational.Limit;
import io.lakehouse.storage.memory.MemoryAccount;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.WorkContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs plans. Each session opens one, and closes it after its results; all of them share one pool of threads, which
 * ends with the last. Thread-safe.
 */
public final class QueryExecutor implements AutoCloseable {
    private final WorkerPool pool = WorkerPool.acquire();
    private final AtomicBoolean closed = new AtomicBoolean();

    /**
     * The plan's rows, streamed in bounded memory. Work starts with the first {@code next}, and is done partly on the
     * thread that calls it. No batch is empty. The query frees all that it holds when the reader reaches the end, fails
     * or is closed, and when it is cancelled.
     */
    public BatchReader start(PlanNode plan, RunContext run) {
        return start(plan, run, Long.MAX_VALUE);
    }

    /** As {@link #start(PlanNode, RunContext)}, stopping after some rows. */
    public BatchReader start(PlanNode plan, RunContext run, long maxRows) {
        Query query = new Query(pool, run);
        return ResultReader.open(query, () -> {
            Operator root = query.compile(plan);
            return maxRows == Long.MAX_VALUE ? root : new Limit(query.context(), root, 0, maxRows);
        });
    }

    /**
     * Runs a plan to its end, in parallel, feeding up to {@code threads} sinks. A sink is asked for, on any thread,
     * when there are rows for it, and is used by one thread at a time. No sink is in use once this returns or throws.
     */
    public void run(PlanNode plan, RunContext run, Supplier<? extends Consumer<Batch>> sinks) {
        try (Query query = new Query(pool, run)) {
            query.drain(query.compile(plan), sinks);
        }
    }

    /** The plan as a tree, one line to an element. */
    public List<String> explain(PlanNode plan, RunContext run) {
        return PlanText.describe(plan, run.snapshots());
    }

    /** Runs the plan, discards its rows, and gives its tree with the rows, time and skipped data of each node. */
    public List<String> explainAnalyze(PlanNode plan, RunContext run) {
        return explainAnalyze(plan, run, () -> batch -> {});
    }

    /** As {@link #explainAnalyze(PlanNode, RunContext)}, feeding sinks as {@link #run} does. */
    public List<String> explainAnalyze(PlanNode plan, RunContext run, Supplier<? extends Consumer<Batch>> sinks) {
        long start = System.nanoTime();
        Profile profile = new Profile();
        try (Query query = new Query(pool, run)) {
            query.drain(query.compile(plan, profile), sinks);
            List<String> lines = new ArrayList<>(PlanText.describe(plan, run.snapshots(), profile));
            lines.add(PlanText.summary(
                    Duration.ofNanos(System.nanoTime() - start),
                    query.context().memory().peakBytes(),
                    query.context().pages().spilledBytes()));
            return lines;
        }
    }

    /** What storage needs for a statement's writes and upkeep. The caller opens and closes the account. */
    public WorkContext workContext(Resources resources, MemoryAccount memory, Cancellation cancellation) {
        pool.allowThreads(resources.threads() - 1);
        return new WorkContext(
                memory, resources.temporaryDirectory(), pool::submit, resources.threads(), cancellation::check);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            pool.close();
        }
    }
}
