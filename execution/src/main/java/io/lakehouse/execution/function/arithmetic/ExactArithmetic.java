package io.lakehouse.execution.function.arithmetic;

import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on integers, decimals and intervals. It stays in 64 bits whatever the declared precision, and redoes a
 * batch in {@link BigDecimal} only when some value needs more. The operands of a sum, difference or remainder have
 * the result's scale.
 */
public final class ExactArithmetic {
    public static final Kernel ADD = kernel(WordArithmetic::add, (left, right, scale) -> left.add(right));
    public static final Kernel SUBTRACT =
            kernel(WordArithmetic::subtract, (left, right, scale) -> left.subtract(right));
    public static final Kernel MULTIPLY =
            kernel(ExactArithmetic::multiply, (left, right, scale) -> left.multiply(right));
    static final Kernel DIVIDE_INTEGERS =
            kernel(WordArithmetic::divide, (left, right, scale) -> left.divide(nonZero(right), 0, RoundingMode.DOWN));
    static final Kernel DIVIDE_DECIMALS = kernel(
            ExactArithmetic::divideDecimals,
            (left, right, scale) -> left.divide(nonZero(right), scale, RoundingMode.HALF_UP));
    static final Kernel REMAINDER =
            kernel(WordArithmetic::remainder, (left, right, scale) -> left.remainder(nonZero(right)));

    /** Computes a whole batch, or returns null if 64 bits are not enough. */
    @FunctionalInterface
    private interface Narrow {
        long @Nullable [] apply(Invocation call, long[] left, long[] right);
    }

    @FunctionalInterface
    private interface Wide {
        BigDecimal apply(BigDecimal left, BigDecimal right, int resultScale);
    }

    private ExactArithmetic() {}

    private static Kernel kernel(Narrow narrow, Wide wide) {
        Kernel wideKernel = Kernels.perRow(row -> {
            DataType type = row.call().resultType();
            BigDecimal left = ExactNumbers.toDecimal(row.value(0));
            return ExactNumbers.box(wide.apply(left, ExactNumbers.toDecimal(row.value(1)), type.scale()), type);
        });
        return call -> {
            long[] left = ExactNumbers.words(call, 0);
            long[] right = ExactNumbers.words(call, 1);
            long[] words = left == null || right == null ? null : narrow.apply(call, left, right);
            if (words == null) {
                return wideKernel.apply(call);
            }
            // The type rules give a decimal result room for every word that its operands can make.
            return call.resultType().kind() == TypeKind.DECIMAL
                    ? ExactNumbers.result(call, words)
                    : ExactNumbers.checkedResult(call, words);
        };
    }

    public static Vector negate(Invocation call) {
        long[] words = ExactNumbers.words(call, 0);
        long[] negated = words == null ? null : WordArithmetic.subtract(call, new long[call.size()], words);
        if (negated != null) {
            return ExactNumbers.checkedResult(call, negated);
        }
        return Kernels.perRow(row ->
                        ExactNumbers.box(ExactNumbers.toDecimal(row.value(0)).negate(), call.resultType()))
                .apply(call);
    }

    private static long @Nullable [] multiply(Invocation call, long[] left, long[] right) {
        boolean rounds =
                call.resultType().scale() != call.type(0).scale() + call.type(1).scale();
        return rounds ? null : WordArithmetic.multiply(call, left, right);
    }

    /** Long division in two steps, so that only the remainder, not the dividend, must survive being scaled up. */
    private static long @Nullable [] divideDecimals(Invocation call, long[] left, long[] right) {
        int shift =
                call.resultType().scale() - call.type(0).scale() + call.type(1).scale();
        if (shift > DataType.MAX_SHORT_PRECISION) {
            return null;
        }
        long factor = ExactNumbers.powerOfTen(shift);
        long limit = Long.MAX_VALUE / factor - 1;
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            if (right[row] == 0 || call.skips(row)) {
                WordArithmetic.failUnlessSkipped(call, row);
                continue;
            }
            long dividend = Math.abs(left[row]);
            long divisor = Math.abs(right[row]);
            long whole = dividend / divisor;
            long rest = dividend - whole * divisor;
            if (dividend < 0 || divisor < 0 || whole > limit || rest > limit) {
                return null;
            }
            long quotient = whole * factor + ExactNumbers.divideRounded(rest * factor, divisor);
            result[row] = (left[row] ^ right[row]) < 0 ? -quotient : quotient;
        }
        return result;
    }

    private static BigDecimal nonZero(BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw Kernels.divisionByZero();
        }
        return divisor;
    }
}
