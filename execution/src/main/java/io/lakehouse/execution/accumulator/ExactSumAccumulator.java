package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The sum or average of integers, decimals or intervals.
 *
 * <p>The total is {@code LOW + CARRY * 2^64} with both words signed, so the carry changes only when adding to the low
 * word overflows, which is rare. Only the final total has to fit the result's type.
 */
public final class ExactSumAccumulator extends WordAccumulator {
    private static final int LOW = 0;
    private static final int CARRY = 1;
    private static final int COUNT = 2;
    private static final int WIDTH = 3;
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private final DataType resultType;
    private final boolean average;
    /** What the unscaled total is multiplied by to reach the scale of the result. */
    private final BigInteger rescale;
    /** Totals smaller than this can be rescaled within a long. */
    private final long smallTotal;

    private ExactSumAccumulator(DataType inputType, DataType resultType, boolean average) {
        super(WIDTH, resultType);
        this.resultType = resultType;
        this.average = average;
        rescale = BigInteger.TEN.pow(resultType.scale() - inputType.scale());
        smallTotal = BigInteger.valueOf(Long.MAX_VALUE).divide(rescale).longValueExact();
    }

    public static Accumulator sum(DataType inputType, DataType resultType) {
        return new ExactSumAccumulator(inputType, resultType, false);
    }

    /** Rounds half away from zero, unless the result is DOUBLE. */
    public static Accumulator average(DataType inputType, DataType resultType) {
        return new ExactSumAccumulator(inputType, resultType, true);
    }

    @Override
    void addPresent(int[] groups, Batch arguments) {
        Vector values = arguments.column(0);
        addLowWords(groups, lowWords(values), values.size());
        if (values instanceof WideDecimalVector decimals && decimals.high() != null) {
            for (int row = 0; row < values.size(); row++) {
                addCarry(groups[row] * WIDTH, decimals.high(row) + (decimals.low()[row] >>> 63));
            }
        }
    }

    private static long[] lowWords(Vector values) {
        return values instanceof WideDecimalVector decimals ? decimals.low() : Words.of(values);
    }

    private void addLowWords(int[] groups, long[] values, int count) {
        long[] words = state;
        for (int row = 0; row < count; row++) {
            int offset = groups[row] * WIDTH;
            addLow(words, offset, values[row]);
            words[offset + COUNT]++;
        }
    }

    @Override
    public void addToOnlyGroup(int[] groups, Batch arguments) {
        Vector values = arguments.column(0);
        if (!isPlain(values)) {
            add(groups, arguments);
            return;
        }

        long[] words = lowWords(values);
        long lowHalves = 0;
        long highHalves = 0;
        for (int row = 0; row < values.size(); row++) {
            lowHalves += words[row] & LOW_HALF;
            highHalves += words[row] >> Integer.SIZE;
        }
        addHalves(0, lowHalves, highHalves, values.size());
    }

    @Override
    public void addByGroup(RowsByGroup rows, Batch arguments) {
        Vector values = arguments.column(0);
        if (!isPlain(values)) {
            add(rows.groups(), arguments);
            return;
        }
        long[] words = lowWords(values);
        int[] order = rows.rows();
        for (int group = 0; group < rows.groupCount(); group++) {
            int start = rows.start(group);
            int end = rows.end(group);
            long lowHalves = 0;
            long highHalves = 0;
            for (int i = start; i < end; i++) {
                long word = words[order[i]];
                lowHalves += word & LOW_HALF;
                highHalves += word >> Integer.SIZE;
            }
            addHalves(group * WIDTH, lowHalves, highHalves, end - start);
        }
    }

    /** Whether every row is present and fits a word. */
    private static boolean isPlain(Vector values) {
        return values.validity() == null && !(values instanceof WideDecimalVector decimals && decimals.high() != null);
    }

    /** Adds words whose halves were summed apart, which cannot overflow and so needs no branch. */
    private void addHalves(int offset, long lowHalves, long highHalves, int count) {
        long shifted = highHalves << Integer.SIZE;
        addLow(state, offset, lowHalves);
        addLow(state, offset, shifted);
        addCarry(offset, (highHalves >> Integer.SIZE) + (shifted >>> 63));
        state[offset + COUNT] += count;
    }

    private void addLow(long[] words, int offset, long value) {
        long before = words[offset + LOW];
        long after = before + value;
        words[offset + LOW] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            addCarry(offset, Long.signum(value));
        }
    }

    private void addCarry(int offset, long carry) {
        long before = state[offset + CARRY];
        long after = before + carry;
        if (((before ^ after) & (carry ^ after)) < 0) {
            throw overflow();
        }
        state[offset + CARRY] = after;
    }

    @Override
    void merge(int offset, long[] source, int sourceOffset) {
        addCarry(offset, source[sourceOffset + CARRY]);
        addLow(state, offset, source[sourceOffset + LOW]);
        state[offset + COUNT] += source[sourceOffset + COUNT];
    }

    @Override
    void appendResult(int offset, VectorBuilder results) {
        long low = state[offset + LOW];
        long count = state[offset + COUNT];
        boolean small = state[offset + CARRY] == 0 && low < smallTotal && low > -smallTotal;
        if (count == 0) {
            results.appendNull();
        } else if (results instanceof DoubleVector.Builder doubles) {
            doubles.append((small ? (double) low : total(offset).doubleValue()) / count);
        } else if (small) {
            append(results, average ? divideRounding(low * rescale.longValue(), count) : low);
        } else {
            BigDecimal total = new BigDecimal(total(offset).multiply(rescale));
            appendLarge(results, total.divide(BigDecimal.valueOf(average ? count : 1), 0, RoundingMode.HALF_UP));
        }
    }

    private BigInteger total(int offset) {
        return BigInteger.valueOf(state[offset + CARRY])
                .shiftLeft(Long.SIZE)
                .add(BigInteger.valueOf(state[offset + LOW]));
    }

    private static long divideRounding(long dividend, long divisor) {
        long remainder = Math.abs(dividend % divisor);
        return dividend / divisor + (remainder >= divisor - remainder ? Long.signum(dividend) : 0);
    }

    private void append(VectorBuilder results, long value) {
        if (results instanceof WideDecimalVector.Builder decimals) {
            decimals.append(value >> 63, value);
        } else if (resultType.layout() == Layout.INT && value != (int) value) {
            throw overflow();
        } else {
            appendInteger(results, value);
        }
    }

    private void appendLarge(VectorBuilder results, BigDecimal unscaled) {
        BigInteger value = unscaled.toBigIntegerExact();
        if (value.bitLength() < Long.SIZE) {
            append(results, value.longValue());
        } else if (results instanceof WideDecimalVector.Builder decimals
                && unscaled.precision() <= resultType.precision()) {
            decimals.append(value);
        } else {
            throw overflow();
        }
    }

    private LakehouseException overflow() {
        return new LakehouseException(
                ErrorCode.NUMERIC_OVERFLOW,
                "Overflow in " + (average ? "avg" : "sum") + ": the result does not fit " + resultType);
    }
}
