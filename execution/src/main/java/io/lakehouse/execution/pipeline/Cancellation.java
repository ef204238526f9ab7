package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Tells a statement's queries to stop, on request or when their time is up. Thread-safe.
 *
 * <p>The time limit does not run while a result waits for its reader.
 */
public final class Cancellation {
    private final Duration timeout;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile boolean cancelled;
    private volatile long startNanos = System.nanoTime();
    private volatile long pausedAtNanos;
    private volatile boolean paused;

    /** With no time limit. */
    public Cancellation() {
        this(Duration.ZERO);
    }

    /** With a time limit from now on, where zero means none. */
    public Cancellation(Duration timeout) {
        this.timeout = timeout;
    }

    public void cancel() {
        cancelled = true;
        listeners.forEach(Runnable::run);
    }

    /** Fails with {@code CANCELLED} or {@code TIMED_OUT} if the work should stop. */
    public void check() {
        if (cancelled) {
            throw new LakehouseException(ErrorCode.CANCELLED, "The statement was cancelled");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new LakehouseException(ErrorCode.CANCELLED, "The statement's thread was interrupted");
        }
        if (!timeout.isZero() && !paused && System.nanoTime() - startNanos > timeout.toNanos()) {
            throw new LakehouseException(
                    ErrorCode.TIMED_OUT, "The statement passed its time limit of " + timeout.toMillis() + " ms");
        }
    }

    /** Runs an action on the thread that cancels. */
    public void onCancel(Runnable listener) {
        listeners.add(listener);
    }

    /** Stops the clock until {@link #resume}. */
    public synchronized void pause() {
        if (!paused) {
            pausedAtNanos = System.nanoTime();
            paused = true;
        }
    }

    public synchronized void resume() {
        if (paused) {
            startNanos += System.nanoTime() - pausedAtNanos;
            paused = false;
        }
    }
}
