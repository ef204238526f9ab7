package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.rows.RowHashes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Estimates the number of distinct values of any type. */
public final class DistinctEstimateAccumulator extends SketchAccumulator<HyperLogLog> {
    public DistinctEstimateAccumulator() {
        super(DataType.BIGINT);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        Vector values = arguments.column(0);
        long[] hashes = RowHashes.of(Batch.of(values));
        for (int row = 0; row < hashes.length; row++) {
            if (!values.isNull(row)) {
                HyperLogLog sketch = changing(groups[row]);
                sketch.add(hashes[row]);
                changed(sketch);
            }
        }
    }

    @Override
    HyperLogLog newSketch() {
        return new HyperLogLog();
    }

    @Override
    Object resultOf(@Nullable HyperLogLog sketch) {
        return sketch == null ? 0L : sketch.estimate();
    }
}
