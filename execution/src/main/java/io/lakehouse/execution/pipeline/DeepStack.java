package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.Checkpoints;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Threads with room for the recursion of the deepest statement that is allowed, which a caller's may lack. */
public final class DeepStack {
    /** Address space: only the pages that a recursion reaches become memory. */
    private static final long STACK_BYTES = 64L << 20;

    private DeepStack() {}

    private static final class DeepThread extends Thread {
        DeepThread(Runnable work, String name) {
            super(null, work, name, STACK_BYTES, false);
        }
    }

    /** A daemon thread, not yet started. */
    static Thread newThread(Runnable work, String name) {
        Thread thread = new DeepThread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    public static boolean isCurrent() {
        return Thread.currentThread() instanceof DeepThread;
    }

    /** Runs the work on a deep stack and waits for its end. An interrupt is passed on to it, and kept. */
    public static <T extends @Nullable Object> T call(Supplier<T> work) {
        if (isCurrent()) {
            return work.get();
        }
        FutureTask<T> task = new FutureTask<>(Checkpoints.carriedTo(work)::get);
        Thread thread = newThread(task, "lakehouse-statement");
        thread.start();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    thread.interrupt();
                } catch (ExecutionException e) {
                    throw Failures.translate(e.getCause() == null ? e : e.getCause());
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The same rows, each batch read on a deep stack. */
    public static BatchReader reading(BatchReader rows) {
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return DeepStack.<@Nullable Batch>call(rows::next);
            }

            @Override
            public void close() {
                call(() -> {
                    rows.close();
                    return true;
                });
            }
        };
    }
}
