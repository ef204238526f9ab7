package io.lakehouse.execution.function.arithmetic;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernels;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checked arithmetic on 64-bit words. The loops ignore nulls and only note that some row overflowed; just then is it
 * asked whether that row counts.
 */
public final class WordArithmetic {
    private WordArithmetic() {}

    /** The sums, or null if one overflows. */
    public static long @Nullable [] add(Invocation call, long[] left, long[] right) {
        long[] result = new long[call.size()];
        long signs = 0;
        for (int row = 0; row < result.length; row++) {
            long sum = left[row] + right[row];
            signs |= (left[row] ^ sum) & (right[row] ^ sum);
            result[row] = sum;
        }
        boolean overflows =
                signs < 0 && anyRow(call, row -> ((left[row] ^ result[row]) & (right[row] ^ result[row])) < 0);
        return overflows ? null : result;
    }

    /** The differences, or null if one overflows. */
    public static long @Nullable [] subtract(Invocation call, long[] left, long[] right) {
        long[] result = new long[call.size()];
        long signs = 0;
        for (int row = 0; row < result.length; row++) {
            long difference = left[row] - right[row];
            signs |= (left[row] ^ right[row]) & (left[row] ^ difference);
            result[row] = difference;
        }
        boolean overflows =
                signs < 0 && anyRow(call, row -> ((left[row] ^ right[row]) & (left[row] ^ result[row])) < 0);
        return overflows ? null : result;
    }

    /** The products, or null if one overflows. */
    public static long @Nullable [] multiply(Invocation call, long[] left, long[] right) {
        long[] result = new long[call.size()];
        long lostBits = 0;
        for (int row = 0; row < result.length; row++) {
            long product = left[row] * right[row];
            lostBits |= Math.multiplyHigh(left[row], right[row]) ^ (product >> 63);
            result[row] = product;
        }
        return lostBits != 0 && anyRow(call, row -> productOverflows(left[row], right[row])) ? null : result;
    }

    /** Each word times one factor, with no check. */
    public static long[] scale(long[] words, long factor, int size) {
        long[] result = new long[size];
        for (int row = 0; row < size; row++) {
            result[row] = words[row] * factor;
        }
        return result;
    }

    static boolean productOverflows(long left, long right) {
        return Math.multiplyHigh(left, right) != (left * right) >> 63;
    }

    /** The truncated quotients, or null if one overflows. */
    public static long @Nullable [] divide(Invocation call, long[] left, long[] right) {
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            if (right[row] == 0) {
                failUnlessSkipped(call, row);
            } else if (right[row] == -1 && left[row] == Long.MIN_VALUE && !call.skips(row)) {
                return null;
            } else {
                result[row] = left[row] / right[row];
            }
        }
        return result;
    }

    /** The remainders, which have the sign of the dividend. */
    static long[] remainder(Invocation call, long[] left, long[] right) {
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            if (right[row] == 0) {
                failUnlessSkipped(call, row);
            } else {
                result[row] = left[row] % right[row];
            }
        }
        return result;
    }

    static void failUnlessSkipped(Invocation call, int rowWithZeroDivisor) {
        if (!call.skips(rowWithZeroDivisor)) {
            throw Kernels.divisionByZero();
        }
    }

    private static boolean anyRow(Invocation call, IntPredicate test) {
        return IntStream.range(0, call.size()).anyMatch(row -> !call.skips(row) && test.test(row));
    }
}
