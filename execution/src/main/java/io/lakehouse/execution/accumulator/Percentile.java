package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An exact percentile of rows that are sorted by their first column with nulls last. A second column is the fraction,
 * or an array of them for an array of results; without it the fraction is a half.
 *
 * @param continuous whether it interpolates between neighbours, which are doubles, or else times or intervals held as
 *     longs; otherwise it is the first value that reaches the fraction
 */
public record Percentile(DataType resultType, boolean continuous) implements Finisher {
    private static final Double MEDIAN = 0.5;

    @Override
    public Vector finish(Batch rows, int[] offsets) {
        Vector values = rows.column(0);
        VectorBuilder results = VectorBuilder.create(resultType, offsets.length - 1);
        for (int group = 0; group + 1 < offsets.length; group++) {
            int from = offsets[group];
            int to = offsets[group + 1];
            while (to > from && values.isNull(to - 1)) {
                to--;
            }
            if (to == from) {
                results.appendNull();
            } else {
                append(values, position -> from + position, to - from, fractionOf(rows, from), results);
            }
        }
        return results.build();
    }

    /** The boxed fraction, or list of them, in a row of the function's arguments. */
    public static @Nullable Object fractionOf(Batch arguments, int row) {
        return arguments.columns().size() == 1 ? MEDIAN : arguments.column(1).value(row);
    }

    /**
     * Appends the percentile of at least one value.
     *
     * @param rows gives the row of {@code values} that is at a position, from 0, in sorted order
     */
    public void append(
            Vector values, IntUnaryOperator rows, int count, @Nullable Object fraction, VectorBuilder results) {
        if (fraction instanceof List<?> fractions) {
            ListVector.Builder lists = (ListVector.Builder) results;
            fractions.forEach(each -> append(values, rows, count, each, lists.elements()));
            lists.endRow();
        } else if (fraction == null) {
            results.appendNull();
        } else if (continuous) {
            interpolate(values, rows, checkFraction((Double) fraction) * (count - 1), results);
        } else {
            results.appendRow(values, rows.applyAsInt((int) rank(checkFraction((Double) fraction), count) - 1));
        }
    }

    private static void interpolate(Vector values, IntUnaryOperator rows, double position, VectorBuilder results) {
        int below = rows.applyAsInt((int) position);
        double share = position - (int) position;
        if (share == 0) {
            results.appendRow(values, below);
            return;
        }
        int above = rows.applyAsInt((int) position + 1);
        if (values instanceof DoubleVector doubles) {
            double low = doubles.values()[below];
            double high = doubles.values()[above];
            ((DoubleVector.Builder) results)
                    .append(
                            Double.isFinite(high - low)
                                    ? low + (high - low) * share
                                    : low * (1 - share) + high * share);
        } else {
            long[] longs = ((LongVector) values).values();
            BigDecimal low = BigDecimal.valueOf(longs[below]);
            BigDecimal step = BigDecimal.valueOf(longs[above]).subtract(low).multiply(BigDecimal.valueOf(share));
            ((LongVector.Builder) results)
                    .append(low.add(step).setScale(0, RoundingMode.HALF_UP).longValueExact());
        }
    }

    /** The position, from 1, of the first of some values that reaches a fraction. In decimal, so 0.07 of 100 is 7. */
    static long rank(double fraction, long count) {
        BigDecimal position = BigDecimal.valueOf(fraction).multiply(BigDecimal.valueOf(count));
        return Math.max(1, position.setScale(0, RoundingMode.CEILING).longValue());
    }

    static double checkFraction(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT, "A percentile must be between 0 and 1, but is " + fraction);
        }
        return fraction;
    }
}
