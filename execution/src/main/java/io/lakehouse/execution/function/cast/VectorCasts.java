package io.lakehouse.execution.function.cast;

import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.arithmetic.WordArithmetic;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Loops for the common casts. Each gives null if some row is not a plain case, and {@link ValueCast} takes over. */
final class VectorCasts {
    /** Up to this size a whole number is exactly a double, so that one division by a power of ten rounds rightly. */
    private static final long MAX_EXACT_DOUBLE = 1L << 53;

    private static final int MAX_LONG_TEXT = 20;

    private VectorCasts() {}

    static @Nullable Vector tryCast(Invocation call) {
        TypeKind from = call.type(0).kind();
        TypeKind to = call.resultType().kind();
        if ((from == TypeKind.REAL && to == TypeKind.DOUBLE)
                || (from == TypeKind.VARCHAR && to == TypeKind.VARBINARY)) {
            return Kernels.RELABEL.apply(call);
        }
        if (from.isInteger() && to == TypeKind.VARCHAR) {
            return formatIntegers(call);
        }
        if (from == TypeKind.VARCHAR && to.isInteger()) {
            return parseIntegers(call);
        }
        if (from == TypeKind.DATE && to == TypeKind.TIMESTAMP) {
            return scaleUp(call, call.longs(0), Timestamps.MICROS_PER_DAY);
        }
        if (from == TypeKind.TIMESTAMP && to == TypeKind.DATE) {
            return toDates(call);
        }
        if (from.isFloatingPoint() && to.isInteger()) {
            return roundToIntegers(call);
        }
        long[] words = TypeRules.isExact(from) ? ExactNumbers.words(call, 0) : null;
        if (words != null && to == TypeKind.DOUBLE) {
            return toDoubles(call, words);
        }
        return words != null && TypeRules.isExact(to) ? rescale(call, words) : null;
    }

    private static @Nullable Vector rescale(Invocation call, long[] words) {
        int shift = call.resultType().scale() - call.type(0).scale();
        if (Math.abs(shift) > DataType.MAX_SHORT_PRECISION) {
            return null;
        }
        long factor = ExactNumbers.powerOfTen(Math.abs(shift));
        if (shift >= 0) {
            return scaleUp(call, words, factor);
        }
        long[] rounded = new long[call.size()];
        for (int row = 0; row < rounded.length; row++) {
            rounded[row] = ExactNumbers.divideRounded(words[row], factor);
        }
        return scaleUp(call, rounded, 1);
    }

    private static @Nullable Vector scaleUp(Invocation call, long[] words, long factor) {
        DataType to = call.resultType();
        if (!ExactNumbers.allWithin(
                call, words, ExactNumbers.minimum(to) / factor, ExactNumbers.maximum(to) / factor)) {
            return null;
        }
        return ExactNumbers.result(call, factor == 1 ? words : WordArithmetic.scale(words, factor, call.size()));
    }

    private static @Nullable Vector toDoubles(Invocation call, long[] words) {
        int scale = call.type(0).scale();
        if (scale > DataType.MAX_SHORT_PRECISION
                || (scale > 0 && !ExactNumbers.allWithin(call, words, -MAX_EXACT_DOUBLE, MAX_EXACT_DOUBLE))) {
            return null;
        }
        double divisor = (double) ExactNumbers.powerOfTen(scale);
        double[] result = new double[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = (double) words[row] / divisor;
        }
        return call.result(result);
    }

    private static @Nullable Vector roundToIntegers(Invocation call) {
        double[] values = call.doubles(0);
        long[] words = new long[call.size()];
        for (int row = 0; row < words.length; row++) {
            double size = Math.abs(values[row]);
            if ((size > (double) MAX_EXACT_DOUBLE || Double.isNaN(size)) && !call.skips(row)) {
                return null;
            }
            words[row] = values[row] < 0 ? -Math.round(size) : Math.round(size);
        }
        return scaleUp(call, words, 1);
    }

    private static Vector toDates(Invocation call) {
        long[] micros = call.longs(0);
        int[] days = new int[call.size()];
        for (int row = 0; row < days.length; row++) {
            days[row] = (int) Math.floorDiv(micros[row], Timestamps.MICROS_PER_DAY);
        }
        return call.result(days);
    }

    private static Vector formatIntegers(Invocation call) {
        long[] values = call.longs(0);
        BytesVector.Builder result = new BytesVector.Builder(call.resultType(), call.size());
        byte[] digits = new byte[MAX_LONG_TEXT];
        for (int row = 0; row < call.size(); row++) {
            int start = digits.length;
            long rest = values[row];
            do {
                digits[--start] = (byte) ('0' + Math.abs(rest % 10));
                rest /= 10;
            } while (rest != 0);
            if (values[row] < 0) {
                digits[--start] = '-';
            }
            result.append(digits, start, digits.length - start);
        }
        return result.build().masked(call.validity());
    }

    private static @Nullable Vector parseIntegers(Invocation call) {
        BytesVector text = call.bytes(0);
        byte[] data = text.data();
        long[] words = new long[call.size()];
        for (int row = 0; row < words.length; row++) {
            if (call.skips(row)) {
                continue;
            }
            int end = text.offsets()[row + 1];
            boolean negative = text.length(row) > 0 && data[text.offsets()[row]] == '-';
            int start = text.offsets()[row] + (negative ? 1 : 0);
            if (start == end || end - start > DataType.MAX_SHORT_PRECISION) {
                return null;
            }
            long value = 0;
            for (int i = start; i < end; i++) {
                if (data[i] < '0' || data[i] > '9') {
                    return null;
                }
                value = value * 10 + (data[i] - '0');
            }
            words[row] = negative ? -value : value;
        }
        return scaleUp(call, words, 1);
    }
}
