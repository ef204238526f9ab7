package io.lakehouse.execution.function.temporal;

import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.util.Arrays;
import java.util.Locale;

/** What EXTRACT can take from a date, time, timestamp or interval, besides the epoch. */
enum DateField {
    MILLENNIUM,
    CENTURY,
    DECADE,
    YEAR,
    ISOYEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    DOY,

    /** From 1 for Monday. */
    ISODOW,
    /** From 1 for Sunday, as JDBC counts. */
    DAYOFWEEK,
    HOUR,
    MINUTE,
    SECOND,
    /** This and the finer fields count from the start of the minute. */
    MILLISECOND,
    MICROSECOND,
    NANOSECOND,
    MILLISECOND_OF_SECOND,
    TIMEZONE,
    TIMEZONE_HOUR,
    TIMEZONE_MINUTE;

    private static final int SIXTY = 60;
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long NANOS_PER_MINUTE = SIXTY * Timestamps.NANOS_PER_SECOND;
    private static final long NANOS_PER_HOUR = SIXTY * NANOS_PER_MINUTE;

    static DateField named(String text) {
        String name = text.toUpperCase(Locale.ROOT);
        return switch (name) {
            case "DAY_OF_MONTH", "DAYOFMONTH" -> DAY;
            case "DAY_OF_YEAR", "DAYOFYEAR" -> DOY;
            case "DAY_OF_WEEK", "DOW" -> ISODOW;
            case "WEEK_OF_YEAR", "WEEKOFYEAR" -> WEEK;
            case "YEAR_OF_WEEK", "YOW" -> ISOYEAR;
            default ->
                Arrays.stream(values())
                        .filter(field -> name.equals(field.name()) || name.equals(field.name() + "S"))
                        .findFirst()
                        .orElseThrow(() ->
                                Kernels.invalid("'" + Kernels.abbreviate(text) + "' is not a field of a date or time"));
        };
    }

    /** Whether values of this kind have the field. A date counts as its midnight. */
    boolean appliesTo(TypeKind kind) {
        boolean isTimeOfDay = compareTo(HOUR) >= 0 && compareTo(TIMEZONE) < 0;
        return switch (kind) {
            case TIME -> isTimeOfDay;
            case INTERVAL_DAY_TIME -> isTimeOfDay || this == DAY;
            case INTERVAL_YEAR_MONTH -> this == YEAR || this == MONTH;
            default -> kind.isZoned() || compareTo(TIMEZONE) < 0;
        };
    }

    long extract(WallClock clock, long value) {
        return switch (clock.kind()) {
            case INTERVAL_YEAR_MONTH ->
                this == YEAR ? value / Timestamps.MONTHS_PER_YEAR : value % Timestamps.MONTHS_PER_YEAR;
            case INTERVAL_DAY_TIME ->
                this == DAY
                        ? value / Timestamps.MICROS_PER_DAY
                        : ofTime((value % Timestamps.MICROS_PER_DAY) * Timestamps.NANOS_PER_MICRO);
            default -> ofClock(clock.set(value));
        };
    }

    private long ofClock(WallClock clock) {
        long day = clock.day();
        return switch (this) {
            case MILLENNIUM -> period(Gregorian.year(day), 1000);
            case CENTURY -> period(Gregorian.year(day), 100);
            case DECADE -> Math.floorDiv(Gregorian.year(day), 10);
            case YEAR -> Gregorian.year(day);
            case ISOYEAR -> Gregorian.year(Gregorian.thursday(day));
            case QUARTER -> (Gregorian.month(day) - 1L) / Gregorian.MONTHS_PER_QUARTER + 1;
            case MONTH -> Gregorian.month(day);
            case WEEK -> (Gregorian.dayOfYear(Gregorian.thursday(day)) - 1) / Gregorian.DAYS_PER_WEEK + 1;
            case DAY -> Gregorian.dayOfMonth(day);
            case DOY -> Gregorian.dayOfYear(day);

            case ISODOW -> Gregorian.dayOfWeek(day);
            case DAYOFWEEK -> Gregorian.dayOfWeek(day) % Gregorian.DAYS_PER_WEEK + 1L;
            case TIMEZONE -> clock.offsetSeconds();
            case TIMEZONE_HOUR -> clock.offsetSeconds() / SIXTY / SIXTY;
            case TIMEZONE_MINUTE -> (clock.offsetSeconds() / SIXTY) % SIXTY;
            default -> ofTime(clock.nanoOfDay());
        };
    }

    private long ofTime(long nanoOfDay) {
        long nanoOfMinute = nanoOfDay % NANOS_PER_MINUTE;
        return switch (this) {
            case HOUR -> nanoOfDay / NANOS_PER_HOUR;
            case MINUTE -> (nanoOfDay % NANOS_PER_HOUR) / NANOS_PER_MINUTE;
            case SECOND -> nanoOfMinute / Timestamps.NANOS_PER_SECOND;
            case MILLISECOND -> nanoOfMinute / NANOS_PER_MILLI;
            case MILLISECOND_OF_SECOND -> (nanoOfDay % Timestamps.NANOS_PER_SECOND) / NANOS_PER_MILLI;
            case MICROSECOND -> nanoOfMinute / Timestamps.NANOS_PER_MICRO;
            default -> nanoOfMinute;
        };
    }

    /** Centuries and millennia count from 1, and backwards from -1. */
    private static long period(long year, int length) {
        return year > 0 ? (year - 1) / length + 1 : year / length - 1;
    }
}
