package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;

/** The number of whole years, months, days or hours since 1970 in UTC, rounded down. */
enum TimeTransform implements Transform {
    YEAR(ChronoUnit.YEARS, "uuuu"),
    MONTH(ChronoUnit.MONTHS, "uuuu-MM"),
    DAY(ChronoUnit.DAYS, "uuuu-MM-dd"),
    HOUR(ChronoUnit.HOURS, "uuuu-MM-dd-HH");

    private static final long MICROS_PER_HOUR = 3_600_000_000L;
    private static final long NANOS_PER_HOUR = 1000 * MICROS_PER_HOUR;
    private static final int HOURS_PER_DAY = 24;
    private static final int MONTHS_PER_YEAR = 12;

    private final ChronoUnit unit;
    private final String pattern;

    TimeTransform(ChronoUnit unit, String pattern) {
        this.unit = unit;
        this.pattern = pattern;
    }

    @Override
    public boolean isTemporal() {
        return true;
    }

    @Override
    public boolean accepts(DataType source) {
        return source.kind().isTimestamp() || (source.kind() == TypeKind.DATE && this != HOUR);
    }

    @Override
    public DataType resultType(DataType source) {
        return this == DAY ? DataType.DATE : DataType.INTEGER;
    }

    @Override
    public Vector apply(Vector source) {
        Vector flat = source.flatten();
        int[] results = flat instanceof IntVector dates
                ? Arrays.copyOf(dates.values(), flat.size())
                : hoursOrDays((LongVector) flat);
        if (this == YEAR || this == MONTH) {
            for (int row = 0; row < results.length; row++) {
                results[row] = yearOrMonth(results[row]);
            }
        }
        return new IntVector(resultType(flat.type()), flat.size(), results, flat.validity());
    }

    private int[] hoursOrDays(LongVector timestamps) {
        long divisor = ticksPerHour(timestamps.type()) * (this == HOUR ? 1 : HOURS_PER_DAY);
        int[] results = new int[timestamps.size()];
        for (int row = 0; row < results.length; row++) {
            long result = Math.floorDiv(timestamps.values()[row], divisor);
            if (result != (int) result && !timestamps.isNull(row)) {
                throw new LakehouseException(
                        ErrorCode.NUMERIC_OVERFLOW, "A timestamp is too far from 1970 to be partitioned by hour");
            }
            results[row] = (int) result;
        }
        return results;
    }

    private int yearOrMonth(int day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        int years = date.getYear() - LocalDate.EPOCH.getYear();
        return this == YEAR ? years : years * MONTHS_PER_YEAR + date.getMonthValue() - 1;
    }

    /** Old writers put values from before 1970 one partition too high, so such a partition may hold the one below. */
    @Override
    public ColumnStatistics sourceStatistics(DataType source, ColumnStatistics results) {
        if (this == DAY && source.kind() == TypeKind.DATE) {
            return results;
        }
        if (!(results.lower() instanceof Integer lower) || !(results.upper() instanceof Integer upper)) {
            return SourceRange.of(null, null, results);
        }
        try {
            long first = start(lower <= 0 ? lower - 1L : lower, source);
            long last = start(upper + 1L, source) - 1;
            return source.kind() == TypeKind.DATE
                    ? SourceRange.of(Math.toIntExact(first), Math.toIntExact(last), results)
                    : SourceRange.of(first, last, results);
        } catch (ArithmeticException | DateTimeException beyondTheType) {
            return SourceRange.of(null, null, results);
        }
    }

    /** The first source value of a partition. */
    private long start(long result, DataType source) {
        if (this == HOUR) {
            return Math.multiplyExact(result, ticksPerHour(source));
        }
        long day = LocalDate.EPOCH.plus(result, unit).toEpochDay();
        return source.kind() == TypeKind.DATE ? day : Math.multiplyExact(day, HOURS_PER_DAY * ticksPerHour(source));
    }

    private static long ticksPerHour(DataType timestamp) {
        return timestamp.kind().isNanosecond() ? NANOS_PER_HOUR : MICROS_PER_HOUR;
    }

    @Override
    public String fieldName(String column) {
        return column + "_" + this;
    }

    @Override
    public String describe(DataType resultType, Object result) {
        LocalDateTime start = LocalDate.EPOCH.atStartOfDay().plus((Integer) result, unit);
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(start);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
