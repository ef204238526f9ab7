package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Estimates a percentile. Its arguments are a value that fits a word, and a DOUBLE fraction. */
public final class QuantileEstimateAccumulator extends SketchAccumulator<QuantileSketch> {
    private final DataType type;

    public QuantileEstimateAccumulator(DataType type) {
        super(type);
        this.type = type;
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        Vector values = arguments.column(0);
        DoubleVector fractions = (DoubleVector) arguments.column(1);
        long[] words = Words.of(values);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row) && !fractions.isNull(row)) {
                QuantileSketch sketch = changing(groups[row]);
                sketch.add(words[row], Percentile.checkFraction(fractions.values()[row]));
                changed(sketch);
            }
        }
    }

    @Override
    QuantileSketch newSketch() {
        return new QuantileSketch();
    }

    @Override
    @Nullable
    Object resultOf(@Nullable QuantileSketch sketch) {
        return sketch == null
                ? null
                : Words.toVector(type, new long[] {sketch.quantile()}, null).value(0);
    }
}
