package io.lakehouse.execution.function.comparison;

import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.util.Arrays;

/**
 * Tests two flat vectors for "equal" or "less", giving a bit for each row whether it is null or not. Every type has a
 * total order, so the other comparisons follow by swapping and inverting. Integer tests are arithmetic on sign bits,
 * since a branch on data is mispredicted.
 */
final class ComparisonLoops {
    private ComparisonLoops() {}

    static long[] equal(Vector left, Vector right, int size) {
        return switch (left.type().layout()) {
            case INT -> equal(((IntVector) left).values(), ((IntVector) right).values(), size);
            case LONG -> equal(((LongVector) left).values(), ((LongVector) right).values(), size);
            case BYTES -> equal((BytesVector) left, (BytesVector) right, 1, size);
            default -> ordered(left, right, 0, size);
        };
    }

    static long[] less(Vector left, Vector right, int size) {
        return switch (left.type().layout()) {
            case INT -> less(((IntVector) left).values(), ((IntVector) right).values(), size);
            case LONG -> less(((LongVector) left).values(), ((LongVector) right).values(), size);
            case DOUBLE -> less(((DoubleVector) left).values(), ((DoubleVector) right).values(), size);
            default -> ordered(left, right, -1, size);
        };
    }

    /** The rows from {@code least} to {@code most} inclusive: the form that a test against a constant takes. */
    static long[] between(int[] values, long least, long most, int size) {
        long[] bits = Bits.allClear(size);
        for (int base = 0; base < size; base += Long.SIZE) {
            int end = Math.min(size, base + Long.SIZE);
            long outside = 0;
            for (int row = base; row < end; row++) {
                outside |= (((values[row] - least) | (most - values[row])) >>> 63) << row;
            }
            bits[base >>> 6] = ~outside;
        }
        return bits;
    }

    /** A {@code rightStep} of 0 compares every row with the first value of {@code right}. */
    static long[] equal(BytesVector left, BytesVector right, int rightStep, int size) {
        long[] bits = Bits.allClear(size);
        int[] leftOffsets = left.offsets();
        int[] rightOffsets = right.offsets();
        for (int row = 0; row < size; row++) {
            int other = row * rightStep;
            if (Arrays.equals(
                    left.data(),
                    leftOffsets[row],
                    leftOffsets[row + 1],
                    right.data(),
                    rightOffsets[other],
                    rightOffsets[other + 1])) {
                Bits.set(bits, row);
            }
        }
        return bits;
    }

    private static long[] equal(int[] left, int[] right, int size) {
        long[] bits = Bits.allClear(size);
        for (int base = 0; base < size; base += Long.SIZE) {
            int end = Math.min(size, base + Long.SIZE);
            long word = 0;
            for (int row = base; row < end; row++) {
                word |= ((Integer.toUnsignedLong(left[row] ^ right[row]) - 1) >>> 63) << row;
            }
            bits[base >>> 6] = word;
        }
        return bits;
    }

    private static long[] equal(long[] left, long[] right, int size) {
        long[] bits = Bits.allClear(size);
        for (int base = 0; base < size; base += Long.SIZE) {
            int end = Math.min(size, base + Long.SIZE);
            long different = 0;
            for (int row = base; row < end; row++) {
                long changed = left[row] ^ right[row];
                different |= ((changed | -changed) >>> 63) << row;
            }
            bits[base >>> 6] = ~different;
        }
        return bits;
    }

    private static long[] less(int[] left, int[] right, int size) {
        long[] bits = Bits.allClear(size);
        for (int base = 0; base < size; base += Long.SIZE) {
            int end = Math.min(size, base + Long.SIZE);
            long word = 0;
            for (int row = base; row < end; row++) {
                word |= (((long) left[row] - right[row]) >>> 63) << row;
            }
            bits[base >>> 6] = word;
        }
        return bits;
    }

    private static long[] less(long[] left, long[] right, int size) {
        long[] bits = Bits.allClear(size);
        for (int base = 0; base < size; base += Long.SIZE) {
            int end = Math.min(size, base + Long.SIZE);
            long word = 0;
            for (int row = base; row < end; row++) {
                // The sign of the difference, corrected where the subtraction overflows.
                long difference = left[row] - right[row];
                word |= ((difference ^ ((left[row] ^ right[row]) & (difference ^ left[row]))) >>> 63) << row;
            }
            bits[base >>> 6] = word;
        }
        return bits;
    }

    private static long[] less(double[] left, double[] right, int size) {
        long[] bits = Bits.allClear(size);
        for (int base = 0; base < size; base += Long.SIZE) {
            int end = Math.min(size, base + Long.SIZE);
            long word = 0;
            for (int row = base; row < end; row++) {
                // NaN is highest: nothing is at least a NaN, and a NaN is less than nothing.
                word |= (left[row] >= right[row] || Double.isNaN(left[row]) ? 0L : 1L) << row;
            }
            bits[base >>> 6] = word;
        }
        return bits;
    }

    /** The rows whose order has this sign. */
    private static long[] ordered(Vector left, Vector right, int sign, int size) {
        long[] bits = Bits.allClear(size);
        for (int row = 0; row < size; row++) {
            if (Integer.signum(compare(left, right, row)) == sign) {
                Bits.set(bits, row);
            }
        }
        return bits;
    }

    private static int compare(Vector left, Vector right, int row) {
        if (left instanceof BytesVector first && right instanceof BytesVector second) {
            return Arrays.compareUnsigned(
                    first.data(),
                    first.offsets()[row],
                    first.offsets()[row + 1],
                    second.data(),
                    second.offsets()[row],
                    second.offsets()[row + 1]);
        }
        if (left instanceof WideDecimalVector first && right instanceof WideDecimalVector second) {
            int order = Long.compare(first.high(row), second.high(row));
            return order != 0 ? order : Long.compareUnsigned(first.low()[row], second.low()[row]);
        }
        if (left instanceof DoubleVector first && right instanceof DoubleVector second) {
            return Values.compareDoubles(first.values()[row], second.values()[row]);
        }
        return Boolean.compare(((BooleanVector) left).get(row), ((BooleanVector) right).get(row));
    }
}
