package io.lakehouse.planner.api;

import io.lakehouse.storage.plain.option.IgnoredRows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The limits on one run of a statement, and the means to cancel it from another thread. */
public final class Controls {
    private final Duration timeout;
    private final long maxRows;
    private final List<Runnable> onCancel = new ArrayList<>();
    private final IgnoredRows ignoredRows = new IgnoredRows();
    private boolean cancelled;

    /**
     * Limits a run.
     *
     * @param timeout how long the statement may take, the reading of its rows included; zero for no limit
     * @param maxRows how many rows a result may have; zero for no limit. It never limits a write.
     */
    public Controls(Duration timeout, long maxRows) {
        this.timeout = timeout;
        this.maxRows = maxRows;
    }

    public static Controls unlimited() {
        return new Controls(Duration.ZERO, 0);
    }

    public Duration timeout() {
        return timeout;
    }

    public long maxRows() {
        return maxRows;
    }

    /** It grows while the statement's rows are read. */
    public IgnoredRows ignoredRows() {
        return ignoredRows;
    }

    /** Makes the statement, or the reading of its rows, fail soon with {@code CANCELLED}. Does not wait. */
    public synchronized void cancel() {
        cancelled = true;
        onCancel.forEach(Runnable::run);
        onCancel.clear();
    }

    /** Runs a brief action when the statement is cancelled: at once, if it has been. */
    public synchronized void whenCancelled(Runnable action) {
        if (cancelled) {
            action.run();
        } else {
            onCancel.add(action);
        }
    }
}
