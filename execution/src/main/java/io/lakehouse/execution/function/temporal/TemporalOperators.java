package io.lakehouse.execution.function.temporal;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.DOUBLE;
import static io.lakehouse.storage.type.DataType.INTERVAL_DAY_TIME;
import static io.lakehouse.storage.type.DataType.TIMESTAMP;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.arithmetic.ExactArithmetic;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forms of the arithmetic operators on dates, times, timestamps and intervals. */
public final class TemporalOperators {
    private TemporalOperators() {}

    public static @Nullable Binding plus(Arguments arguments) {
        if (arguments.count() != 2) {
            return null;
        }
        if (arguments.types().containsAll(List.of(DataType.DATE, DataType.TIME))) {
            List<DataType> types = arguments.types().stream()
                    .map(type -> type.kind() == TypeKind.DATE ? TIMESTAMP : type)
                    .toList();
            return new Binding(types, TIMESTAMP, ExactArithmetic.ADD);
        }
        Binding shifted = shift(arguments, 0, 1);
        shifted = shifted != null ? shifted : shift(arguments, 1, 1);
        return shifted != null
                ? shifted
                : Forms.common(2, 2, TypeKind::isInterval, ExactArithmetic.ADD).resolve(arguments);
    }

    public static @Nullable Binding minus(Arguments arguments) {
        if (arguments.count() != 2) {
            return null;
        }
        Binding shifted = shift(arguments, 0, -1);
        DataType type = TypeRules.comparisonType(arguments).orElse(null);
        if (shifted != null || type == null) {
            return shifted;
        }
        return switch (type.kind()) {
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> Forms.allAs(type, arguments, type, ExactArithmetic.SUBTRACT);
            case DATE -> Forms.allAs(type, arguments, BIGINT, ExactArithmetic.SUBTRACT);
            case TIME, TIMESTAMP, TIMESTAMP_TZ ->
                Forms.allAs(type, arguments, INTERVAL_DAY_TIME, ExactArithmetic.SUBTRACT);
            case TIMESTAMP_NANOS, TIMESTAMP_TZ_NANOS ->
                Forms.allAs(
                        type,
                        arguments,
                        INTERVAL_DAY_TIME,
                        Kernels.perRow(row ->
                                Math.subtractExact(row.integer(0), row.integer(1)) / Timestamps.NANOS_PER_MICRO));
            default -> null;
        };
    }

    public static @Nullable Binding times(Arguments arguments) {
        int interval = arguments.count() == 2 && arguments.kind(0).isInterval() ? 0 : 1;
        if (!scalesInterval(arguments, interval)) {
            return null;
        }
        Kernel kernel = arguments.kind(1 - interval).isInteger()
                ? ExactArithmetic.MULTIPLY
                : Kernels.perRow(row -> ExactNumbers.box(number(row, 0).multiply(number(row, 1)), row.type(interval)));
        return Forms.asGiven(arguments, arguments.type(interval), kernel);
    }

    public static @Nullable Binding divide(Arguments arguments) {
        if (arguments.count() == 2 && arguments.kind(0).isInterval() && arguments.kind(0) == arguments.kind(1)) {
            return Forms.asGiven(arguments, DOUBLE, Kernels.perRow(TemporalOperators::ratio));
        }
        return scalesInterval(arguments, 0)
                ? Forms.asGiven(arguments, arguments.type(0), Kernels.perRow(TemporalOperators::quotient))
                : null;
    }

    private static boolean scalesInterval(Arguments arguments, int interval) {
        return arguments.count() == 2
                && arguments.kind(interval).isInterval()
                && TypeRules.canCoerce(arguments.type(1 - interval), DOUBLE);
    }

    private static Object ratio(Row row) {
        if (row.integer(1) == 0) {
            throw Kernels.divisionByZero();
        }
        return (double) row.integer(0) / row.integer(1);
    }

    private static Object quotient(Row row) {
        if (number(row, 1).signum() == 0) {
            throw Kernels.divisionByZero();
        }
        return ExactNumbers.box(number(row, 0).divide(number(row, 1), 0, RoundingMode.DOWN), row.type(0));
    }

    private static BigDecimal number(Row row, int index) {
        if (!(row.value(index) instanceof Double number)) {
            return ExactNumbers.toDecimal(row.value(index));
        }
        if (!Double.isFinite(number)) {
            throw Kernels.invalid("Cannot scale an interval by " + number);
        }
        return NumberText.shortestDecimal(number);
    }

    /** Moves the argument at {@code point} by the other one. */
    private static @Nullable Binding shift(Arguments arguments, int point, int sign) {
        DataType amount = arguments.type(1 - point);
        DataType type = arguments.type(point);
        if (type.kind() == TypeKind.DATE && TypeRules.canCoerce(amount, BIGINT)) {
            return bind(point, type, BIGINT, sign > 0 ? ExactArithmetic.ADD : ExactArithmetic.SUBTRACT);
        }
        // A NULL, or text, beside a time stands for an interval, except where it can be another time to subtract.
        boolean isUntyped = amount.kind() == TypeKind.NULL || (amount.kind() == TypeKind.VARCHAR && sign > 0);
        if (isUntyped && type.equals(TemporalKernels.pointInTime(type))) {
            amount = INTERVAL_DAY_TIME;
        }
        DataType moved = TemporalKernels.pointInTime(type);
        if (moved == null || !amount.kind().isInterval()) {
            return null;
        }
        if (amount.kind() == TypeKind.INTERVAL_YEAR_MONTH) {
            return moved.kind() == TypeKind.TIME
                    ? null
                    : bind(point, moved, amount, call -> TemporalKernels.add(call, CalendarUnit.MONTH, point, sign));
        }
        if (moved.kind() == TypeKind.DATE
                && arguments.constant(1 - point) instanceof Long micros
                && micros % Timestamps.MICROS_PER_DAY == 0) {
            return bind(point, moved, amount, call -> addWholeDays(call, point, sign));
        }
        return bind(
                point,
                moved.kind() == TypeKind.DATE ? TIMESTAMP : moved,
                amount,
                call -> TemporalKernels.add(call, CalendarUnit.MICROSECOND, point, sign));
    }

    private static Binding bind(int point, DataType type, DataType amount, Kernel kernel) {
        return new Binding(point == 0 ? List.of(type, amount) : List.of(amount, type), type, kernel);
    }

    private static Vector addWholeDays(Invocation call, int point, int sign) {
        int[] days = call.ints(point);
        long[] micros = call.longs(1 - point);
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = days[row] + sign * (micros[row] / Timestamps.MICROS_PER_DAY);
        }
        return ExactNumbers.checkedResult(call, result);
    }
}
