package io.lakehouse.storage.work;

import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs an action for each index, on the caller and on whichever helpers start in time. */
final class ParallelLoop {
    private final int size;
    private final IntConsumer action;
    private int next;
    private int running;
    private @Nullable Throwable failure;

    ParallelLoop(int size, IntConsumer action) {
        this.size = size;
        this.action = action;
    }

    void run(Executor executor, int threads) {
        try {
            for (int helper = 1; helper < Math.min(threads, size); helper++) {
                executor.execute(this::work);
            }
        } finally {
            work();
            awaitHelpers();
        }
    }

    private void work() {
        for (int index = claim(); index >= 0; index = claim()) {
            try {
                action.accept(index);
                finish(null);
            } catch (RuntimeException | Error e) {
                finish(e);
            }
        }
    }

    private synchronized int claim() {
        if (next == size || failure != null) {
            return -1;
        }
        running++;
        return next++;
    }

    private synchronized void finish(@Nullable Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
        running--;
        notifyAll();
    }

    /** Waits through interrupts, because the caller goes on to free what the helpers use. */
    private synchronized void awaitHelpers() {
        boolean interrupted = false;
        while (running > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw (RuntimeException) failure;
        }
    }
}
