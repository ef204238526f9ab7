package io.lakehouse.execution.relational;

import io.lakehouse.execution.pipeline.Slices;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.LongVector;

/** Counts from one BIGINT to another. */
public final class Series {
    private static final int MORSEL_ROWS = 16 * Batch.TARGET_SIZE;

    private Series() {}

    /** The numbers from start to stop, both included. */
    public static Stage stage(long start, long stop, long step) {
        if (step == 0) {
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "The step of generate_series must not be zero");
        }
        if (step > 0 ? start > stop : start < stop) {
            return Stage.EMPTY;
        }
        // The distance and the last index are unsigned, since a series may span more than half of all longs.
        long lastIndex = step > 0 ? Long.divideUnsigned(stop - start, step) : Long.divideUnsigned(start - stop, -step);
        long lastMorsel = Long.divideUnsigned(lastIndex, MORSEL_ROWS);
        return Stage.of(lastMorsel + 1, morsel -> {
            long firstIndex = morsel * MORSEL_ROWS;
            int count = morsel == lastMorsel ? (int) (lastIndex - firstIndex) + 1 : MORSEL_ROWS;
            return Slices.of(count, (from, size) -> numbers(start + (firstIndex + from) * step, step, size));
        });
    }

    private static Batch numbers(long first, long step, int count) {
        long[] values = new long[count];
        long value = first;
        for (int i = 0; i < count; i++) {
            values[i] = value;
            value += step;
        }
        return Batch.of(new LongVector(DataType.BIGINT, count, values, null));
    }
}
