package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.Batch;

/** Where one lane puts its rows. Used by one thread at a time. */
public interface Sink {
    /**
     * Takes a batch that has rows.
     *
     * @param morsel the place in the whole stream of the morsel that the batch is from; it never decreases
     */
    void add(Batch batch, long morsel);
}
