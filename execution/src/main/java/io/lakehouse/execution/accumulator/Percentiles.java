package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.rows.KeyEncoder;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exact percentiles and the mode, from rows that are sorted by their first column with nulls last. A second column is
 * the fraction, or an array of them for an array of results; without it the fraction is a half.
 */
public final class Percentiles {
    private static final double MEDIAN = 0.5;

    private Percentiles() {}

    /** Appends the percentile of the values in a range that is not empty. */
    private interface Picker {
        void append(Vector values, int from, int count, double fraction, VectorBuilder results);
    }

    /** The first value that reaches the fraction. */
    public static Finisher discrete(DataType resultType) {
        return finisher(
                resultType,
                (values, from, count, fraction, results) ->
                        results.appendRow(values, from + (int) rank(fraction, count) - 1));
    }

    /** Interpolates between neighbours, which are doubles, or else timestamps or intervals held as longs. */
    public static Finisher continuous(DataType resultType) {
        return finisher(resultType, (values, from, count, fraction, results) -> {
            double position = fraction * (count - 1);
            int below = from + (int) position;
            double share = position - (int) position;
            if (share == 0) {
                results.appendRow(values, below);
            } else if (values instanceof DoubleVector doubles) {
                ((DoubleVector.Builder) results)
                        .append(interpolate(doubles.values()[below], doubles.values()[below + 1], share));
            } else {
                long[] longs = ((LongVector) values).values();
                BigDecimal low = BigDecimal.valueOf(longs[below]);
                BigDecimal step =
                        BigDecimal.valueOf(longs[below + 1]).subtract(low).multiply(BigDecimal.valueOf(share));
                ((LongVector.Builder) results)
                        .append(low.add(step).setScale(0, RoundingMode.HALF_UP).longValueExact());
            }
        });
    }

    private static double interpolate(double low, double high, double share) {
        return Double.isFinite(high - low) ? low + (high - low) * share : low * (1 - share) + high * share;
    }

    /** The most frequent value; of several, the first. */
    public static Finisher mode(DataType type) {
        return (rows, offsets) -> {
            Vector values = rows.column(0);
            BytesVector keys = KeyEncoder.encode(Batch.of(values));
            VectorBuilder results = VectorBuilder.create(type, offsets.length - 1);
            for (int group = 0; group + 1 < offsets.length; group++) {
                int end = offsets[group] + presentCount(values, offsets[group], offsets[group + 1]);
                int best = 0;
                int bestCount = 0;
                for (int row = offsets[group], first = row; row < end; row++) {
                    first = KeyEncoder.compare(keys, first, keys, row) == 0 ? first : row;
                    if (row - first >= bestCount) {
                        best = first;
                        bestCount = row - first + 1;
                    }
                }
                if (bestCount == 0) {
                    results.appendNull();
                } else {
                    results.appendRow(values, best);
                }
            }
            return results.build();
        };
    }

    private static Finisher finisher(DataType resultType, Picker picker) {
        return (rows, offsets) -> {
            Vector values = rows.column(0);
            VectorBuilder results = VectorBuilder.create(resultType, offsets.length - 1);
            for (int group = 0; group + 1 < offsets.length; group++) {
                int from = offsets[group];
                int count = presentCount(values, from, offsets[group + 1]);
                if (count == 0) {
                    results.appendNull();
                } else {
                    append(
                            picker,
                            values,
                            from,
                            count,
                            rows.columns().size() == 1 ? MEDIAN : rows.column(1).value(from),
                            results);
                }
            }
            return results.build();
        };
    }

    private static void append(
            Picker picker, Vector values, int from, int count, @Nullable Object fraction, VectorBuilder results) {
        if (fraction instanceof List<?> fractions) {
            ListVector.Builder lists = (ListVector.Builder) results;
            fractions.forEach(each -> append(picker, values, from, count, each, lists.elements()));
            lists.endRow();
        } else if (fraction == null) {
            results.appendNull();
        } else {
            picker.append(values, from, count, checkFraction((Double) fraction), results);
        }
    }

    private static int presentCount(Vector values, int from, int to) {
        int end = to;
        while (end > from && values.isNull(end - 1)) {
            end--;
        }
        return end - from;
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
