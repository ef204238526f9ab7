package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The central moments of doubles, updated by Pébay's formulas, which do not lose digits as sums of powers do. */
public final class MomentsAccumulator extends WordAccumulator {
    private static final int COUNT = 0;
    private static final int MEAN = 1;
    private static final int M2 = 2;
    private static final int M3 = 3;
    private static final int M4 = 4;
    private static final int WIDTH = 5;

    private final Function<Moments, OptionalDouble> statistic;

    /** At least one value: their number, and the sums of the powers of their distances from the mean. */
    public record Moments(double count, double m2, double m3, double m4) {}

    /** The statistic is empty where it is undefined. */
    public MomentsAccumulator(Function<Moments, OptionalDouble> statistic) {
        super(WIDTH, DataType.DOUBLE);
        this.statistic = statistic;
    }

    @Override
    void addPresent(int[] groups, Batch arguments) {
        double[] values = ((DoubleVector) arguments.column(0)).values();
        long[] single = new long[WIDTH];
        single[COUNT] = 1;
        for (int row = 0; row < arguments.size(); row++) {
            single[MEAN] = Double.doubleToRawLongBits(values[row]);
            single[M2] = Double.doubleToRawLongBits(Double.isFinite(values[row]) ? 0 : Double.NaN);
            merge(groups[row] * WIDTH, single, 0);
        }
    }

    @Override
    void merge(int offset, long[] source, int sourceOffset) {
        if (source[sourceOffset + COUNT] == 0) {
            return;
        }
        if (state[offset + COUNT] == 0) {
            System.arraycopy(source, sourceOffset, state, offset, WIDTH);
            return;
        }
        double a = state[offset + COUNT];
        double b = source[sourceOffset + COUNT];
        double m2a = getDouble(offset + M2);
        double m3a = getDouble(offset + M3);
        double m2b = Double.longBitsToDouble(source[sourceOffset + M2]);
        double m3b = Double.longBitsToDouble(source[sourceOffset + M3]);
        double m4b = Double.longBitsToDouble(source[sourceOffset + M4]);
        double delta = Double.longBitsToDouble(source[sourceOffset + MEAN]) - getDouble(offset + MEAN);
        double step = delta / (a + b);
        double spread = delta * step * a * b;

        state[offset + COUNT] += source[sourceOffset + COUNT];
        setDouble(offset + MEAN, getDouble(offset + MEAN) + step * b);
        setDouble(offset + M2, m2a + m2b + spread);
        setDouble(offset + M3, m3a + m3b + spread * step * (a - b) + 3 * step * (a * m2b - b * m2a));
        setDouble(
                offset + M4,
                getDouble(offset + M4)
                        + m4b
                        + spread * step * step * (a * a - a * b + b * b)
                        + 6 * step * step * (a * a * m2b + b * b * m2a)
                        + 4 * step * (a * m3b - b * m3a));
    }

    @Override
    void appendResult(int offset, VectorBuilder results) {
        OptionalDouble value = state[offset + COUNT] == 0
                ? OptionalDouble.empty()
                : statistic.apply(new Moments(
                        state[offset + COUNT], getDouble(offset + M2), getDouble(offset + M3), getDouble(offset + M4)));
        value.ifPresentOrElse(((DoubleVector.Builder) results)::append, results::appendNull);
    }
}
