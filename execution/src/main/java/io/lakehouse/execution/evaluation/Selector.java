package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.vector.Batch;

/** Finds the rows for which a predicate is TRUE, on one thread. */
public interface Selector {
    /** Writes the numbers of the passing rows to {@code selected}, ascending, and returns how many there are. */
    int select(Batch batch, int[] selected);

    /**
     * As {@link #select(Batch, int[])}, among the first {@code count} of {@code rows}, which are ascending. No other
     * row raises an error. {@code selected} may be {@code rows} itself.
     */
    int select(Batch batch, int[] rows, int count, int[] selected);

    /** The passing rows; the batch itself if all pass. */
    default Batch filter(Batch batch) {
        int[] selected = new int[batch.size()];
        int count = select(batch, selected);
        return count == batch.size() ? batch : batch.gather(selected, count);
    }
}
