package io.lakehouse.storage.text;

import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps as text. Parsers ignore surrounding spaces, and return null for bad text. */
public final class TemporalText {
    private static final int NANO_DIGITS = 9;
    private static final String CLOCK =
            "(?<hour>\\d{1,2}):(?<minute>\\d{1,2})(?::(?<second>\\d{1,2})(?:\\.(?<fraction>\\d{0,18}))?)?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern TIMESTAMP =
            Pattern.compile("(?<year>[+-]?\\d{4,7})-(?<month>\\d{1,2})-(?<day>\\d{1,2})" + "(?:(?:T| ++)" + CLOCK
                    + ")? *+(?<zone>[A-Za-z+-][\\w/:+-]*+)?");

    private TemporalText() {}

    /** A timestamp as it was written: a wall-clock time, and the zone if the text named one. */
    public record Parsed(LocalDateTime dateTime, @Nullable ZoneId zone) {
        /**
         * The value as a timestamp of this kind. One with no zone keeps the wall-clock time.
         *
         * @throws ArithmeticException if the kind cannot hold it
         */
        public long toTimestamp(TypeKind kind, ZoneId defaultZone) {
            return Timestamps.fromDateTime(kind, dateTime, zone == null ? defaultZone : zone);
        }
    }

    static String formatTime(long micros) {
        return formatTime(
                LocalTime.ofNanoOfDay(Math.floorMod(micros, Timestamps.MICROS_PER_DAY) * Timestamps.NANOS_PER_MICRO));
    }

    private static String formatTime(LocalTime time) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    static String formatTimestamp(LocalDateTime dateTime) {
        return dateTime.toLocalDate() + " " + formatTime(dateTime.toLocalTime());
    }

    /** The wall-clock time in the zone and its offset, as in {@code +02} or {@code +05:30}. */
    static String formatInstant(Instant instant, ZoneId zone) {
        ZonedDateTime time = instant.atZone(zone);
        String offset = time.getOffset().getTotalSeconds() == 0
                ? "+00"
                : time.getOffset().getId();
        String shortOffset = offset.endsWith(":00") ? offset.substring(0, offset.lastIndexOf(':')) : offset;
        return formatTimestamp(time.toLocalDateTime()) + shortOffset;
    }

    /** Reads a date, then optionally a time after a space or {@code T}, then optionally an offset or a zone. */
    public static @Nullable Parsed parseTimestamp(String text) {
        Matcher parts = TIMESTAMP.matcher(text.strip());
        if (!parts.matches()) {
            return null;
        }
        try {
            LocalDate date = LocalDate.of(number(parts, "year"), number(parts, "month"), number(parts, "day"));
            String zone = parts.group("zone");
            return new Parsed(date.atTime(clock(parts)), zone == null ? null : ZoneId.of(zone));
        } catch (DateTimeException e) {
            return null;
        }
    }

    public static @Nullable LocalTime parseTime(String text) {
        Matcher parts = TIME.matcher(text.strip());
        try {
            return parts.matches() ? clock(parts) : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static LocalTime clock(Matcher parts) {
        String fraction = Objects.requireNonNullElse(parts.group("fraction"), "") + "0".repeat(NANO_DIGITS);
        int nanos = Integer.parseInt(fraction.substring(0, NANO_DIGITS));
        return LocalTime.of(number(parts, "hour"), number(parts, "minute"), number(parts, "second"), nanos);
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
