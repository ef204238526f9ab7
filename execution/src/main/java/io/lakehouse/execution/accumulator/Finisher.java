package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;

/** Computes an aggregate from all the rows of each group. Holds no state. */
@FunctionalInterface
public interface Finisher {
    /**
     * A value for each group.
     *
     * @param rows flat columns, with the rows of each group together and in the order in which they came
     * @param offsets where each group starts, and last the number of rows
     */
    Vector finish(Batch rows, int[] offsets);
}
