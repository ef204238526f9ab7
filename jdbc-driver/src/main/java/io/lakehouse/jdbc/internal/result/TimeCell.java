package io.lakehouse.jdbc.internal.result;

import io.lakehouse.jdbc.internal.type.LegacyTimes;
import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import org.jspecify.annotations.Nullable;

/**
 * A date, a time of day or a timestamp, and its conversions to Java's classes.
 *
 * @param zone the one that the value is written in, or else the connection's
 * @param instant null unless the value itself fixes one
 */
record TimeCell(
        LocalDateTime wallClock, ZoneId zone, @Nullable Instant instant, boolean isTimeOfDay) {
    /** Takes text too, and fails with {@link DateTimeException} for what is neither. */
    static TimeCell of(TypeKind kind, Object value, ZoneId zone) {
        if (kind.isZoned()) {
            Instant instant = Timestamps.toInstant(kind, (Long) value);
            return new TimeCell(LocalDateTime.ofInstant(instant, zone), zone, instant, false);
        }
        return switch (kind) {
            case DATE -> local(LocalDate.ofEpochDay((Integer) value).atStartOfDay(), zone);
            case TIME -> timeOfDay(LocalTime.ofNanoOfDay((Long) value * Timestamps.NANOS_PER_MICRO), zone);
            case TIMESTAMP, TIMESTAMP_NANOS -> local(Timestamps.toDateTime(kind, (Long) value, zone), zone);
            case VARCHAR -> parse((String) value, zone);
            default -> throw new DateTimeException("Not a date or a time");
        };
    }

    private static TimeCell parse(String text, ZoneId zone) {
        TemporalText.Parsed parsed = TemporalText.parseTimestamp(text);
        if (parsed == null) {
            return timeOfDay(LocalTime.parse(text.strip()), zone);
        }
        ZoneId written = parsed.zone();
        LocalDateTime wallClock = parsed.dateTime();
        return written == null
                ? local(wallClock, zone)
                : new TimeCell(wallClock, written, wallClock.atZone(written).toInstant(), false);
    }

    private static TimeCell local(LocalDateTime wallClock, ZoneId zone) {
        return new TimeCell(wallClock, zone, null, false);
    }

    private static TimeCell timeOfDay(LocalTime time, ZoneId zone) {
        return new TimeCell(time.atDate(LocalDate.EPOCH), zone, null, true);
    }

    /** A class that is none of Java's for dates and times gets a {@link ZonedDateTime}. */
    Object as(Class<?> target) {
        if (target == Date.class || target == Time.class || target == Timestamp.class) {
            return toLegacy(target, null);
        }
        if (target.isAssignableFrom(Timestamp.class)) {
            return toTimestamp(null);
        }
        if (target == Calendar.class || target == GregorianCalendar.class) {
            Calendar calendar = new GregorianCalendar();
            calendar.setTime(toTimestamp(null));
            return calendar;
        }
        if (target == LocalDateTime.class) {
            return wallClock;
        }
        if (target == LocalDate.class) {
            return dateOf(wallClock);
        }
        if (target == LocalTime.class) {
            return wallClock.toLocalTime();
        }
        if (target == OffsetTime.class && isTimeOfDay) {
            // The offset with which such a parameter is bound.
            return wallClock.toLocalTime().atOffset(zone.getRules().getOffset(Instant.now()));
        }
        ZonedDateTime zoned = instant == null ? wallClock.atZone(zone) : instant.atZone(zone);
        if (target == Instant.class) {
            return zoned.toInstant();
        }
        if (target == OffsetTime.class) {
            return zoned.toOffsetDateTime().toOffsetTime();
        }
        return target == OffsetDateTime.class ? zoned.toOffsetDateTime() : zoned;
    }

    /** The calendar gives a zone to a value that has none, and shows any other in its own. */
    Object toLegacy(Class<?> target, @Nullable Calendar calendar) {
        if (target == Timestamp.class) {
            return toTimestamp(calendar);
        }
        LocalDateTime shown = wallClock;
        if (instant != null && calendar != null) {
            // By its offset, since an application's own zone may have a name that java.time does not know.
            int offsetMillis = calendar.getTimeZone().getOffset(instant.toEpochMilli());
            shown = LocalDateTime.ofInstant(instant.plusMillis(offsetMillis), ZoneOffset.UTC);
        }
        return target == Date.class
                ? LegacyTimes.toDate(dateOf(shown), calendar)
                : LegacyTimes.toTime(shown.toLocalTime(), calendar);
    }

    private Timestamp toTimestamp(@Nullable Calendar calendar) {
        return instant == null ? LegacyTimes.toTimestamp(wallClock, calendar) : Timestamp.from(instant);
    }

    private LocalDate dateOf(LocalDateTime shown) {
        if (isTimeOfDay) {
            throw new DateTimeException("A time of day has no date");
        }
        return shown.toLocalDate();
    }
}
