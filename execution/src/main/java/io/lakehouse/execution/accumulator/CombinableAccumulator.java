package io.lakehouse.execution.accumulator;

/** An accumulator whose state does not grow with its rows, so that sliding windows can combine states cheaply. */
public interface CombinableAccumulator extends Accumulator {
    /** Adds the rows of a group of this or another accumulator of the same function, as if they came later. */
    void combine(int group, CombinableAccumulator source, int sourceGroup);

    /** Makes a group forget its rows. */
    void clear(int group);
}
