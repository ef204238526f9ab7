package io.lakehouse.execution.function.math;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rounds a number of any type to some digits after the point, or before it if they are negative. */
enum Rounding implements Kernel, Resolver {
    FLOOR(RoundingMode.FLOOR),
    CEILING(RoundingMode.CEILING),
    NEAREST(RoundingMode.HALF_UP),
    NEAREST_EVEN(RoundingMode.HALF_EVEN),
    TOWARD_ZERO(RoundingMode.DOWN);

    /** Beyond this many digits either way, no type's result changes any more. */
    private static final int MAX_DIGITS = 400;

    /** From this size on, every double is a whole number. */
    private static final double WHOLE_NUMBERS = 0x1p52;

    private final RoundingMode mode;

    Rounding(RoundingMode mode) {
        this.mode = mode;
    }

    @Override
    public @Nullable Binding resolve(Arguments arguments) {
        if (arguments.count() < 1
                || arguments.count() > 2
                || !TypeRules.canCoerce(arguments.type(0), DataType.DOUBLE)) {
            return null;
        }
        DataType type = arguments.kind(0) == TypeKind.NULL ? DataType.DOUBLE : arguments.type(0);
        DataType result = type;
        if (type.kind() == TypeKind.DECIMAL) {
            long digits = arguments.count() == 1 ? 0 : type.scale();
            if (arguments.constant(1) instanceof Number constant) {
                digits = constant.longValue();
            }
            result = DecimalRules.withDigits(
                    DecimalRules.integerDigits(type) + 1, (int) Math.max(0, Math.min(type.scale(), digits)));
        }
        return Forms.checked(arguments, List.of(type, DataType.BIGINT).subList(0, arguments.count()), result, this);
    }

    @Override
    public Vector apply(Invocation call) {
        if (call.argumentCount() == 2 && !call.isConstant(1)) {
            return Kernels.perRow(this::roundRow).apply(call);
        }
        int digits = call.argumentCount() == 1 ? 0 : clamp(((LongVector) call.values(1)).values()[0]);
        if (call.type(0).kind().isFloatingPoint()) {
            double[] values = call.doubles(0);
            double factor = Math.pow(10, Math.abs(digits));
            double[] result = new double[call.size()];
            for (int row = 0; row < result.length; row++) {
                result[row] = call.skips(row) ? 0 : round(values[row], digits, factor, call.resultType());
            }
            return call.result(result);
        }
        long[] words = ExactNumbers.words(call, 0);
        int dropped = call.type(0).scale() - call.resultType().scale();
        if (words == null
                || digits < call.resultType().scale()
                || dropped > DataType.MAX_SHORT_PRECISION
                || this == NEAREST_EVEN) {
            return Kernels.perRow(this::roundRow).apply(call);
        }
        long divisor = ExactNumbers.powerOfTen(dropped);
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = divide(words[row], divisor);
        }
        return ExactNumbers.result(call, result);
    }

    private Object roundRow(Row row) {
        int digits = clamp(row.integerOr(1, 0));
        DataType type = row.call().resultType();
        return type.kind().isFloatingPoint()
                ? round(row.real(0), digits, Math.pow(10, Math.abs(digits)), type)
                : ExactNumbers.box(ExactNumbers.toDecimal(row.value(0)).setScale(digits, mode), type);
    }

    private long divide(long word, long divisor) {
        return switch (this) {
            case FLOOR -> Math.floorDiv(word, divisor);
            case CEILING -> word / divisor + (word % divisor > 0 ? 1 : 0);
            case TOWARD_ZERO -> word / divisor;
            default -> ExactNumbers.divideRounded(word, divisor);
        };
    }

    private double round(double value, int digits, double factor, DataType type) {
        double scaled = digits >= 0 ? value * factor : value / factor;
        if (!Double.isFinite(scaled) || Math.abs(scaled) >= WHOLE_NUMBERS) {
            return value;
        }
        double result;
        if (digits != 0 && this != NEAREST) {
            // Scaling may fall just short of a whole number, as 0.29 * 100 does, and would then lose a digit.
            result = (type.kind() == TypeKind.REAL
                            ? NumberText.shortestDecimal((float) value)
                            : NumberText.shortestDecimal(value))
                    .setScale(digits, mode)
                    .doubleValue();
        } else {
            double whole = toWhole(scaled);
            result = (digits >= 0 || whole == 0) ? whole / factor : whole * factor;
        }
        result = type.kind() == TypeKind.REAL ? (float) result : result;
        if (Double.isInfinite(result)) {
            throw new ArithmeticException();
        }
        return result;
    }

    private double toWhole(double value) {
        return switch (this) {
            case FLOOR -> Math.floor(value);
            case CEILING -> Math.ceil(value);
            case NEAREST -> Math.copySign((double) Math.round(Math.abs(value)), value);
            case NEAREST_EVEN -> Math.rint(value);
            case TOWARD_ZERO -> value < 0 ? Math.ceil(value) : Math.floor(value);
        };
    }

    private static int clamp(long digits) {
        return (int) Math.max(-MAX_DIGITS, Math.min(MAX_DIGITS, digits));
    }
}
