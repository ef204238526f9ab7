package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.Arrays;

/** The sum, average or geometric mean of doubles. */
public final class DoubleSumAccumulator extends WordAccumulator {
    private static final int SUM = 0;
    private static final int COUNT = 1;
    private static final int WIDTH = 2;

    private final Kind kind;

    /** What is made of the total. */
    public enum Kind {
        SUM,
        AVERAGE,
        GEOMETRIC_MEAN
    }

    public DoubleSumAccumulator(Kind kind) {
        super(WIDTH, DataType.DOUBLE);
        this.kind = kind;
    }

    @Override
    void addPresent(int[] groups, Batch arguments) {
        double[] values = ((DoubleVector) arguments.column(0)).values();
        if (kind == Kind.GEOMETRIC_MEAN) {
            values = Arrays.stream(values, 0, arguments.size()).map(Math::log).toArray();
        }
        for (int row = 0; row < arguments.size(); row++) {
            int offset = groups[row] * WIDTH;
            setDouble(offset + SUM, getDouble(offset + SUM) + values[row]);
            state[offset + COUNT]++;
        }
    }

    @Override
    public void addToOnlyGroup(int[] groups, Batch arguments) {
        DoubleVector vector = (DoubleVector) arguments.column(0);
        if (vector.validity() != null || kind == Kind.GEOMETRIC_MEAN) {
            add(groups, arguments);
            return;
        }
        double[] values = vector.values();
        double sum = getDouble(SUM);
        for (int row = 0; row < vector.size(); row++) {
            sum += values[row];
        }
        setDouble(SUM, sum);
        state[COUNT] += vector.size();
    }

    @Override
    void merge(int offset, long[] source, int sourceOffset) {
        setDouble(offset + SUM, getDouble(offset + SUM) + Double.longBitsToDouble(source[sourceOffset + SUM]));
        state[offset + COUNT] += source[sourceOffset + COUNT];
    }

    @Override
    void appendResult(int offset, VectorBuilder results) {
        long count = state[offset + COUNT];
        if (count == 0) {
            results.appendNull();
            return;
        }
        double sum = getDouble(offset + SUM);
        ((DoubleVector.Builder) results)
                .append(
                        switch (kind) {
                            case SUM -> sum;
                            case AVERAGE -> sum / count;
                            case GEOMETRIC_MEAN -> Math.exp(sum / count);
                        });
    }
}
