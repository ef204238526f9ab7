package io.lakehouse.execution.function.temporal;

import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;

/** A unit to add, count or truncate to. Days and longer follow the wall clock, and shorter units elapsed time. */
enum CalendarUnit {
    NANOSECOND(ChronoUnit.NANOS, 0),
    MICROSECOND(ChronoUnit.MICROS, 0),
    MILLISECOND(ChronoUnit.MILLIS, 0),
    SECOND(ChronoUnit.SECONDS, 0),
    MINUTE(ChronoUnit.MINUTES, 0),
    HOUR(ChronoUnit.HOURS, 0),
    DAY(ChronoUnit.DAYS, 0),
    WEEK(ChronoUnit.WEEKS, 0),
    MONTH(ChronoUnit.MONTHS, 1),
    QUARTER(ChronoUnit.MONTHS, 3),
    YEAR(ChronoUnit.YEARS, 12),
    DECADE(ChronoUnit.DECADES, 120),
    CENTURY(ChronoUnit.CENTURIES, 1_200),
    MILLENNIUM(ChronoUnit.MILLENNIA, 12_000);

    private final ChronoUnit unit;
    /** The length of a month or anything longer; otherwise 0. */
    private final int months;
    /** The length of anything shorter than a month; otherwise 0. */
    private final long nanos;

    CalendarUnit(ChronoUnit unit, int months) {
        this.unit = unit;
        this.months = months;
        this.nanos = months == 0 ? unit.getDuration().toNanos() : 0;
    }

    static CalendarUnit named(String text) {

        String name = text.toUpperCase(Locale.ROOT).replace("SQL_TSI_", "").replace("FRAC_SECOND", "NANOSECOND");
        return Arrays.stream(values())
                .filter(unit -> name.equals(unit.name()) || name.equals(unit.name() + "S"))
                .findFirst()
                .orElseThrow(() -> Kernels.invalid("'" + Kernels.abbreviate(text) + "' is not a unit of time"));
    }

    boolean isShorterThanDay() {
        return unit.isTimeBased();
    }

    long truncate(WallClock clock, long value) {
        requireFits(clock);
        clock.set(value);
        if (isShorterThanDay()) {
            return Math.subtractExact(value, (clock.nanoOfDay() % nanos) / clock.nanosPerUnit());
        }
        if (months == 0) {
            return clock.startOf(this == DAY ? clock.day() : clock.day() - Gregorian.dayOfWeek(clock.day()) + 1);
        }
        // Centuries and millennia start in a year that ends in 1.
        long origin = this == CENTURY || this == MILLENNIUM ? Timestamps.MONTHS_PER_YEAR : 0;
        long month = Gregorian.monthIndex(clock.day());
        return clock.startOf(Gregorian.firstDay(month - Math.floorMod(month - origin, months)));
    }

    long ceiling(WallClock clock, long value) {
        long floor = truncate(clock, value);
        return floor == value ? value : truncate(clock, add(clock, floor, 1));
    }

    long add(WallClock clock, long value, long count) {
        requireFits(clock);
        if (isShorterThanDay()) {
            long unit = clock.nanosPerUnit();
            long sum = Math.addExact(
                    value, nanos < unit ? count / (unit / nanos) : Math.multiplyExact(count, nanos / unit));
            return clock.kind() == TypeKind.TIME ? Math.floorMod(sum, Timestamps.MICROS_PER_DAY) : sum;
        }
        clock.set(value);
        long day = months == 0
                ? Math.addExact(clock.day(), Math.multiplyExact(count, nanos / WallClock.NANOS_PER_DAY))
                : Gregorian.plusMonths(clock.day(), Math.toIntExact(Math.multiplyExact(count, months)));
        return clock.valueAt(day, clock.nanoOfDay());
    }

    /** The whole units from one value to another, negative if that is backwards. */
    long between(WallClock clock, long from, long to) {
        requireFits(clock);
        if (isShorterThanDay()) {
            long unit = clock.nanosPerUnit();
            long difference = Math.subtractExact(to, from);
            return nanos < unit ? Math.multiplyExact(difference, unit / nanos) : difference / (nanos / unit);
        }
        long fromDay = clock.set(from).day();
        long fromTime = clock.nanoOfDay();
        long toDay = clock.set(to).day();
        long toTime = clock.nanoOfDay();
        return from <= to
                ? wholeUnits(fromDay, toDay, toTime < fromTime)
                : -wholeUnits(toDay, fromDay, fromTime < toTime);
    }

    private long wholeUnits(long fromDay, long toDay, boolean lastDayIsPartial) {
        long lastDay = lastDayIsPartial ? toDay - 1 : toDay;
        if (months == 0) {
            return Math.max(0, lastDay - fromDay) / (nanos / WallClock.NANOS_PER_DAY);
        }
        int count = Math.toIntExact(Gregorian.monthIndex(toDay) - Gregorian.monthIndex(fromDay));
        return Math.max(0, Gregorian.plusMonths(fromDay, count) > lastDay ? count - 1 : count) / months;
    }

    private void requireFits(WallClock clock) {
        if (clock.kind() == TypeKind.TIME && !isShorterThanDay()) {
            throw Kernels.invalid("A TIME has no " + name().toLowerCase(Locale.ROOT));
        }
    }
}
