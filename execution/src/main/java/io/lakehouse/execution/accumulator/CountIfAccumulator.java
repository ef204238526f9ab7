package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.VectorBuilder;

/** Counts the rows whose argument is TRUE. */
public final class CountIfAccumulator extends WordAccumulator {
    public CountIfAccumulator() {
        super(1, DataType.BIGINT);
    }

    @Override
    void addPresent(int[] groups, Batch arguments) {
        long[] flags = Words.of(arguments.column(0));
        for (int row = 0; row < arguments.size(); row++) {
            state[groups[row]] += flags[row];
        }
    }

    @Override
    void merge(int offset, long[] source, int sourceOffset) {
        state[offset] += source[sourceOffset];
    }

    @Override
    void appendResult(int offset, VectorBuilder results) {
        appendInteger(results, state[offset]);
    }
}
