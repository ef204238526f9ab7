package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The means and co-moments of pairs of doubles, given as y and then x. */
public final class RegressionAccumulator extends WordAccumulator {
    private static final int COUNT = 0;
    private static final int MEAN_Y = 1;
    private static final int MEAN_X = 2;
    private static final int SYY = 3;
    private static final int SXX = 4;
    private static final int SXY = 5;
    private static final int WIDTH = 6;

    private final Function<Pairs, OptionalDouble> statistic;

    /** At least one pair: their number, their means, and the sums of the products of their distances from those. */
    public record Pairs(double count, double meanY, double meanX, double syy, double sxx, double sxy) {}

    /** The statistic is empty where it is undefined. */
    public RegressionAccumulator(Function<Pairs, OptionalDouble> statistic) {
        super(WIDTH, DataType.DOUBLE);
        this.statistic = statistic;
    }

    @Override
    void addPresent(int[] groups, Batch arguments) {
        double[] ys = ((DoubleVector) arguments.column(0)).values();
        double[] xs = ((DoubleVector) arguments.column(1)).values();
        long[] single = new long[WIDTH];
        single[COUNT] = 1;
        for (int row = 0; row < arguments.size(); row++) {
            single[MEAN_Y] = Double.doubleToRawLongBits(ys[row]);
            single[MEAN_X] = Double.doubleToRawLongBits(xs[row]);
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
        double own = state[offset + COUNT];
        double added = source[sourceOffset + COUNT];
        double share = added / (own + added);
        double deltaY = Double.longBitsToDouble(source[sourceOffset + MEAN_Y]) - getDouble(offset + MEAN_Y);
        double deltaX = Double.longBitsToDouble(source[sourceOffset + MEAN_X]) - getDouble(offset + MEAN_X);
        state[offset + COUNT] += source[sourceOffset + COUNT];
        increase(offset + MEAN_Y, deltaY * share);
        increase(offset + MEAN_X, deltaX * share);
        increase(offset + SYY, Double.longBitsToDouble(source[sourceOffset + SYY]) + deltaY * deltaY * own * share);
        increase(offset + SXX, Double.longBitsToDouble(source[sourceOffset + SXX]) + deltaX * deltaX * own * share);
        increase(offset + SXY, Double.longBitsToDouble(source[sourceOffset + SXY]) + deltaX * deltaY * own * share);
    }

    private void increase(int offset, double amount) {
        setDouble(offset, getDouble(offset) + amount);
    }

    @Override
    void appendResult(int offset, VectorBuilder results) {
        OptionalDouble value = state[offset + COUNT] == 0
                ? OptionalDouble.empty()
                : statistic.apply(new Pairs(
                        state[offset + COUNT],
                        getDouble(offset + MEAN_Y),
                        getDouble(offset + MEAN_X),
                        getDouble(offset + SYY),
                        getDouble(offset + SXX),
                        getDouble(offset + SXY)));
        value.ifPresentOrElse(((DoubleVector.Builder) results)::append, results::appendNull);
    }
}
