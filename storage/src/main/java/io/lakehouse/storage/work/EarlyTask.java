package io.lakehouse.storage.work;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** A result that another thread may start on. Whoever needs it first computes it, if no thread has started. */
public final class EarlyTask<T> {
    private final FutureTask<T> task;

    private EarlyTask(Supplier<T> work) {
        task = new FutureTask<>(work::get);
    }

    public static <T> EarlyTask<T> start(Executor executor, Supplier<T> work) {
        EarlyTask<T> early = new EarlyTask<>(work);
        executor.execute(early.task);
        return early;
    }

    /** Throws what the work threw. */
    public T get() {
        task.run();
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LakehouseException(ErrorCode.CANCELLED, "The thread was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
