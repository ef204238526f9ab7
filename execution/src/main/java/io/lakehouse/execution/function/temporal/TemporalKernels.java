package io.lakehouse.execution.function.temporal;

import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The loops over dates and times. Units and fields are looked up by name once, if they are constant. */
final class TemporalKernels {
    private static final double SECONDS_PER_MONTH = 30.0 * Timestamps.SECONDS_PER_DAY;
    private static final double SECONDS_PER_YEAR = 365.25 * Timestamps.SECONDS_PER_DAY;

    private TemporalKernels() {}

    /**
     * The type as which a date function takes an argument: text is read as a timestamp. Null if it is no time at all.
     */
    static @Nullable DataType pointInTime(DataType type) {
        if (type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.NULL) {
            return DataType.TIMESTAMP;
        }
        return TypeRules.isDateOrTimestamp(type.kind()) || type.kind() == TypeKind.TIME ? type : null;
    }

    static Vector extract(Invocation call, DateField field, int index) {
        TypeKind kind = call.type(index).kind();
        requireField(field, kind);
        long[] result = new long[call.size()];
        if (kind == TypeKind.DATE && field == DateField.YEAR) {
            int[] days = call.ints(index);
            for (int row = 0; row < result.length; row++) {
                result[row] = Gregorian.year(days[row]);
            }
            return call.result(result);
        }
        long[] values = call.longs(index);
        WallClock clock = new WallClock(kind, call.zone());
        for (int row = 0; row < result.length; row++) {
            result[row] = call.skips(row) ? 0 : field.extract(clock, values[row]);
        }
        return call.result(result);
    }

    /** A field whose name may differ in each row, or is the epoch. */
    static double extractAny(Row row) {
        TypeKind kind = row.type(1).kind();
        if (isEpoch(row.string(0))) {
            return epochSeconds(kind, row.integer(1));
        }
        DateField field = row.prepared(0, DateField.class, DateField::named);
        requireField(field, kind);
        return (double) field.extract(new WallClock(kind, row.zone()), row.integer(1));
    }

    static boolean isEpoch(String field) {
        return field.equalsIgnoreCase("epoch");
    }

    static double epochSeconds(TypeKind kind, long value) {
        if (kind == TypeKind.INTERVAL_YEAR_MONTH) {
            long years = value / Timestamps.MONTHS_PER_YEAR;
            return (double) years * SECONDS_PER_YEAR
                    + (double) (value % Timestamps.MONTHS_PER_YEAR) * SECONDS_PER_MONTH;
        }
        return kind == TypeKind.DATE
                ? (double) (value * Timestamps.SECONDS_PER_DAY)
                : (double) value / (double) Timestamps.unitsPerSecond(kind);
    }

    static Vector truncate(Invocation call) {
        long[] values = call.longs(1);
        WallClock clock = new WallClock(call.type(1).kind(), call.zone());
        CalendarUnit[] units = units(call);
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = call.skips(row) ? 0 : units[row].truncate(clock, values[row]);
        }
        return ExactNumbers.checkedResult(call, result);
    }

    static Vector ceiling(Invocation call) {
        long[] values = call.longs(1);
        WallClock clock = new WallClock(call.type(1).kind(), call.zone());
        CalendarUnit[] units = units(call);
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = call.skips(row) ? 0 : units[row].ceiling(clock, values[row]);
        }
        return ExactNumbers.checkedResult(call, result);
    }

    /** {@code date_add(unit, count, value)}. */
    static Vector addUnits(Invocation call) {
        return add(call, units(call), call.longs(2), call.longs(1), 1);
    }

    /** Adds the second argument to the first, or with a sign of -1 subtracts it. */
    static Vector add(Invocation call, CalendarUnit unit, int valueIndex, int sign) {
        return add(call, repeated(unit, call.size()), call.longs(valueIndex), call.longs(1 - valueIndex), sign);
    }

    private static Vector add(Invocation call, CalendarUnit[] units, long[] values, long[] counts, int sign) {
        WallClock clock = new WallClock(call.resultType().kind(), call.zone());
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] =
                    call.skips(row) ? 0 : units[row].add(clock, values[row], Math.multiplyExact(counts[row], sign));
        }
        return ExactNumbers.checkedResult(call, result);
    }

    /** {@code date_diff(unit, from, to)}. */
    static Vector difference(Invocation call) {
        long[] from = call.longs(1);
        long[] to = call.longs(2);
        WallClock clock = new WallClock(call.type(1).kind(), call.zone());
        CalendarUnit[] units = units(call);
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = call.skips(row) ? 0 : units[row].between(clock, from[row], to[row]);
        }
        return call.result(result);
    }

    /** The unit that the first argument names in each row that is not skipped. */
    private static CalendarUnit[] units(Invocation call) {
        BytesVector names = (BytesVector) call.values(0);
        if (call.isConstant(0)) {
            return repeated(call.prepared(names.string(0), CalendarUnit.class, CalendarUnit::named), call.size());
        }
        CalendarUnit[] units = new CalendarUnit[call.size()];
        for (int row = 0; row < units.length; row++) {
            if (!call.skips(row)) {
                units[row] = call.prepared(names.string(row), CalendarUnit.class, CalendarUnit::named);
            }
        }
        return units;
    }

    private static CalendarUnit[] repeated(CalendarUnit unit, int count) {
        CalendarUnit[] units = new CalendarUnit[count];
        Arrays.fill(units, unit);
        return units;
    }

    private static void requireField(DateField field, TypeKind kind) {
        if (!field.appliesTo(kind)) {
            throw Kernels.invalid("Cannot extract " + field + " from " + kind.sqlName());
        }
    }
}
