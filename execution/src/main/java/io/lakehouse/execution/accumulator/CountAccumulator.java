package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.VectorBuilder;

/** Counts the rows in which no argument is null. */
public final class CountAccumulator extends WordAccumulator {
    public CountAccumulator() {
        super(1, DataType.BIGINT);
    }

    @Override
    void addPresent(int[] groups, Batch arguments) {
        long[] counts = state;
        for (int row = 0; row < arguments.size(); row++) {
            counts[groups[row]]++;
        }
    }

    @Override
    public void addToOnlyGroup(int[] groups, Batch arguments) {
        if (hasNoNulls(arguments)) {
            state[0] += arguments.size();
        } else {
            add(groups, arguments);
        }
    }

    @Override
    public void addByGroup(RowsByGroup rows, Batch arguments) {
        if (!hasNoNulls(arguments)) {
            add(rows.groups(), arguments);
            return;
        }
        for (int group = 0; group < rows.groupCount(); group++) {
            state[group] += rows.end(group) - (long) rows.start(group);
        }
    }

    private static boolean hasNoNulls(Batch arguments) {
        return arguments.columns().stream().allMatch(argument -> argument.validity() == null);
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
