package io.lakehouse.jdbc.internal.type;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts between {@code java.time} and the date classes of {@code java.sql}.
 *
 * <p>Those classes show an instant in the JVM's zone and in the Julian calendar before 1582. So wall-clock values are
 * converted field by field, in the zone of the caller's calendar if there is one.
 */
public final class LegacyTimes {
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final int FIRST_GREGORIAN_YEAR = 1583;

    private LegacyTimes() {}

    public static Date toDate(LocalDate date, @Nullable Calendar calendar) {
        if (calendar == null && date.getYear() >= FIRST_GREGORIAN_YEAR) {
            // The same instant, without the cost of building a calendar for each value.
            return Date.valueOf(date);
        }
        return new Date(toMillis(date.atStartOfDay(), calendar));
    }

    public static Time toTime(LocalTime time, @Nullable Calendar calendar) {
        long millis = toMillis(time.atDate(LocalDate.EPOCH), calendar);
        return calendar == null && time.get(NANO_OF_SECOND) % NANOS_PER_MILLI != 0
                ? new PreciseTime(millis, time)
                : new Time(millis);
    }

    public static Timestamp toTimestamp(LocalDateTime time, @Nullable Calendar calendar) {
        Timestamp timestamp = new Timestamp(toMillis(time, calendar));
        timestamp.setNanos(time.get(NANO_OF_SECOND));
        return timestamp;
    }

    /** The wall-clock time that a date, time or timestamp of {@code java.sql} shows. */
    @SuppressWarnings("JavaUtilDate") // JDBC's classes extend it.
    public static LocalDateTime toLocal(java.util.Date value, @Nullable Calendar calendar) {
        Calendar fields = inZoneOf(calendar);
        fields.setTimeInMillis(value.getTime());
        int year = fields.get(Calendar.YEAR);
        return LocalDateTime.of(
                fields.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
                fields.get(Calendar.MONTH) + 1,
                fields.get(Calendar.DAY_OF_MONTH),
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                nanosOf(value, fields));
    }

    private static int nanosOf(java.util.Date value, Calendar fields) {
        if (value instanceof Timestamp timestamp) {
            return timestamp.getNanos();
        }
        int millisInNanos = fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI;
        return value instanceof PreciseTime time
                ? millisInNanos + time.exact.get(NANO_OF_SECOND) % NANOS_PER_MILLI
                : millisInNanos;
    }

    private static long toMillis(LocalDateTime time, @Nullable Calendar calendar) {
        Calendar fields = inZoneOf(calendar);
        fields.clear();
        fields.set(
                time.getYear(),
                time.getMonthValue() - 1,
                time.getDayOfMonth(),
                time.getHour(),
                time.getMinute(),
                time.getSecond());
        return fields.getTimeInMillis() + time.get(NANO_OF_SECOND) / NANOS_PER_MILLI;
    }

    private static Calendar inZoneOf(@Nullable Calendar calendar) {
        return new GregorianCalendar(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone(), Locale.ROOT);
    }

    /** A {@link Time} that keeps its microseconds, so that a value which is read and bound again equals itself. */
    private static final class PreciseTime extends Time {
        private final LocalTime exact;

        PreciseTime(long millis, LocalTime exact) {
            super(millis);
            this.exact = exact;
        }

        @Override
        public LocalTime toLocalTime() {
            return toLocal(this, null).toLocalTime();
        }
    }
}
