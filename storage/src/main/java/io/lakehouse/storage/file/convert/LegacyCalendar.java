package io.lakehouse.storage.file.convert;

import static io.lakehouse.storage.type.Timestamps.MICROS_PER_MILLI;
import static io.lakehouse.storage.type.Timestamps.MICROS_PER_SECOND;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Old Hive and Spark counted days in the calendar of {@code java.util}, which is Julian before 15 October 1582. These
 * functions move such a value so that it shows the same date and time in the proleptic Gregorian calendar.
 */
public final class LegacyCalendar {
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long MILLIS_PER_DAY = 86_400_000;

    /** Before 1900 the two libraries also disagree on the offsets of zones. */
    private static final long FIRST_AGREED_MICROS =
            LocalDate.of(1900, 1, 1).toEpochDay() * MILLIS_PER_DAY * MICROS_PER_MILLI;

    private LegacyCalendar() {}

    /** The zone that a file names, perhaps by one of the short names of {@code java.util}. */
    public static ZoneId writerZone(String name) {
        try {
            return ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "its writer's time zone '" + name + "' is unknown", e);
        }
    }

    public static long rebaseDays(long days) {
        if (days >= FIRST_GREGORIAN_DAY) {
            return days;
        }
        return sameDate(calendar(ZoneOffset.UTC, days * MILLIS_PER_DAY)).toEpochDay();
    }

    /** Keeps the date and time that the writer saw in its zone. */
    public static long rebaseMicros(long micros, ZoneId writerZone) {
        if (micros >= FIRST_AGREED_MICROS) {
            return micros;
        }
        Calendar legacy = calendar(writerZone, Math.floorDiv(micros, MICROS_PER_MILLI));
        long seconds = sameDate(legacy)
                .atTime(legacy.get(Calendar.HOUR_OF_DAY), legacy.get(Calendar.MINUTE), legacy.get(Calendar.SECOND))
                .atZone(writerZone)
                .toEpochSecond();
        return Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND));
    }

    private static Calendar calendar(ZoneId zone, long millis) {
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
        calendar.setTimeInMillis(millis);
        return calendar;
    }

    /** A 29 February that only the Julian calendar has becomes 1 March. */
    private static LocalDate sameDate(Calendar legacy) {
        int yearOfEra = legacy.get(Calendar.YEAR);
        int year = legacy.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - yearOfEra : yearOfEra;
        return LocalDate.of(year, legacy.get(Calendar.MONTH) + 1, 1).plusDays(legacy.get(Calendar.DAY_OF_MONTH) - 1L);
    }
}
