package io.lakehouse.execution.function.kernel;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Integers and unscaled decimals as 64-bit words, which is how kernels compute with both. */
public final class ExactNumbers {
    private static final long[] POWERS_OF_TEN = new long[DataType.MAX_SHORT_PRECISION + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private ExactNumbers() {}

    /** For exponents of 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** An argument's words; null if it is a decimal with values that need 128 bits. */
    public static long @Nullable [] words(Invocation call, int index) {
        if (!(call.flat(index) instanceof WideDecimalVector wide)) {
            return call.longs(index);
        }
        long[] low = wide.low();
        long[] high = wide.high();
        if (high != null) {
            for (int row = 0; row < call.size(); row++) {
                if (high[row] != low[row] >> 63 && !call.skips(row)) {
                    return null;
                }
            }
        }
        return low;
    }

    /** The words as the call's result, whose type must hold them. */
    public static Vector result(Invocation call, long[] words) {
        if (call.resultType().layout() == Layout.WIDE_DECIMAL) {
            return new WideDecimalVector(call.resultType(), call.size(), words, null, call.validity());
        }
        if (call.resultType().layout() == Layout.LONG) {
            return call.result(words);
        }
        int[] narrow = new int[call.size()];
        for (int row = 0; row < narrow.length; row++) {
            narrow[row] = (int) words[row];
        }
        return call.result(narrow);
    }

    /** As {@link #result}, reporting an overflow if the type does not hold some row's word. */
    public static Vector checkedResult(Invocation call, long[] words) {
        if (!allWithin(call, words, minimum(call.resultType()), maximum(call.resultType()))) {
            throw new ArithmeticException();
        }
        return result(call, words);
    }

    /** Whether every row that the call does not skip is between the bounds, inclusive. */
    public static boolean allWithin(Invocation call, long[] words, long least, long most) {
        if (least == Long.MIN_VALUE && most == Long.MAX_VALUE) {
            return true;
        }
        int size = call.size();
        for (int row = 0; row < size; row++) {
            if ((words[row] < least || words[row] > most) && !call.skips(row)) {
                return false;
            }
        }
        return true;
    }

    /** The highest word that a type holds. */
    public static long maximum(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case DECIMAL -> type.layout() == Layout.LONG ? powerOfTen(type.precision()) - 1 : Long.MAX_VALUE;
            default -> type.layout() == Layout.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
        };
    }

    public static long minimum(DataType type) {
        boolean symmetric = type.kind() == TypeKind.DECIMAL && type.layout() == Layout.LONG;
        return symmetric ? -maximum(type) : -maximum(type) - 1;
    }

    /** Divides by a positive number, rounding halves away from zero. */
    public static long divideRounded(long dividend, long divisor) {
        long quotient = dividend / divisor;
        long rest = Math.abs(dividend - quotient * divisor);
        return rest >= divisor - rest ? quotient + Long.signum(dividend) : quotient;
    }

    /** A boxed integer or decimal. */
    public static BigDecimal toDecimal(Object value) {
        return value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) value).longValue());
    }

    /** The number boxed as an integer or decimal type, with halves rounded away from zero; null if it does not fit. */
    public static @Nullable Object tryBox(BigDecimal number, DataType type) {
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        if (type.kind() == TypeKind.DECIMAL) {
            return rounded.precision() <= type.precision() ? rounded : null;
        }
        long word = rounded.longValue();
        if (rounded.unscaledValue().bitLength() >= Long.SIZE || word < minimum(type) || word > maximum(type)) {
            return null;
        }
        if (type.layout() == Layout.INT) {
            return (int) word;
        }
        return word;
    }

    /** As {@link #tryBox}, reporting an overflow. */
    public static Object box(BigDecimal number, DataType type) {
        Object boxed = tryBox(number, type);
        if (boxed == null) {
            throw new ArithmeticException();
        }
        return boxed;
    }
}
