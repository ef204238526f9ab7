package io.lakehouse.execution.pipeline;

import io.lakehouse.execution.memory.QueryMemory;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PageStore;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What the operators of one running query share: threads, memory, pages and the signal to stop. Thread-safe. */
public record QueryContext(
        WorkerPool pool, int threads, QueryMemory memory, PageStore pages, Cancellation cancellation) {
    public QueryContext {
        pool.allowThreads(threads - 1);
    }

    /**
     * Reads all of an operator's rows into sinks, in parallel, and closes it. Sinks are made as lanes find rows, so a
     * small input has one and an empty input none.
     */
    public <S extends Sink> List<S> drain(Operator input, Supplier<S> sinks) {
        try (input) {
            Drain<S> drain = new Drain<>(this, sinks);
            for (Stage stage = input.nextStage(); stage != null; stage = input.nextStage()) {
                drain.read(stage);
            }
            return drain.sinks();
        }
    }

    /** Reads all of an operator's rows into pages that keep their order, and closes it. */
    public List<Page> materialize(Operator input) {
        return PageSink.inOrder(drain(input, () -> new PageSink(pages)));
    }

    /** The rows of an operator in their order. Closing the reader closes the operator. */
    public BatchReader stream(Operator input) {
        return new OrderedReader(this, input);
    }

    /** Acts on each item, in parallel. */
    public <T> void forEach(List<T> items, Consumer<T> action) {
        Stage stage = Stage.ofBatches(items.size(), item -> {
            action.accept(items.get((int) item));
            return Stage.NO_ROWS;
        });
        new Drain<Sink>(this, () -> (batch, morsel) -> {}).read(stage);
    }

    /** Fails if the query should stop. For loops that run for longer than a batch. */
    public void checkCancelled() {
        cancellation.check();
    }
}
