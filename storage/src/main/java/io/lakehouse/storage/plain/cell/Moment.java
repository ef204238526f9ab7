package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.type.Timestamps;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date in any usual spelling with a year of four digits, perhaps with a time and a zone.
 *
 * @param order the order that this reading needs, or unknown if it holds under both
 */
record Moment(LocalDateTime dateTime, @Nullable ZoneId zone, boolean hasTime, DateOrder order) {
    private static final int MAX_LENGTH = 80;
    private static final int NOON = 12;
    private static final String TIME = "(?:(?:T|,? ++)(?<clock>\\d{1,2}:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)"
            + "[ \\u202f]*+(?<half>[AP]M\\b)? *+(?<zone>[A-Z+-][\\w/:+-]*+)?)?";
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?";
    private static final String GAP = "(?<gap>[-/]|\\. ?)";
    /** As in Hungary, Korea and Croatia. */
    private static final String LAST_DOT = "(?:(?<=\\. ?\\d{1,4})\\.)?";

    private static final Pattern YEAR_LAST =
            pattern("(?<day>\\d{1,2})" + GAP + "(?<month>\\d{1,2})\\k<gap>(?<year>\\d{4})" + LAST_DOT);
    private static final List<Pattern> PATTERNS = List.of(
            YEAR_LAST,
            pattern("(?<year>\\d{4}|[-+]\\d{4,7})" + GAP + "(?<month>\\d{1,2}|[a-z]{3})\\k<gap>(?<day>\\d{1,2})"
                    + LAST_DOT),
            pattern(WEEKDAY + DAY + "[-/ ]?(?<month>[a-z]{3,9})\\.?,?[-/ ]?(?<year>\\d{4})"),
            pattern(WEEKDAY + "(?<month>[a-z]{3,9})\\.?[-/ ]" + DAY + ",?[-/ ](?<year>\\d{4})"),
            pattern("(?<year>\\d{4})\u5e74(?<month>\\d{1,2})\u6708(?<day>\\d{1,2})\u65e5"));

    private static Pattern pattern(String date) {
        return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
    }

    /** Null unless the text is a date that exists. The order matters only where the year comes last. */
    static @Nullable Moment read(String written, DateOrder order) {
        String text = FullWidth.narrow(written);
        for (int i = 0; i < PATTERNS.size() && text.length() <= MAX_LENGTH; i++) {
            Matcher parts = PATTERNS.get(i).matcher(text);
            if (parts.matches()) {
                try {
                    return of(parts, PATTERNS.get(i).equals(YEAR_LAST) ? order : DateOrder.UNKNOWN);
                } catch (DateTimeException e) {
                    return null;
                }
            }
        }
        return null;
    }

    private static @Nullable Moment of(Matcher parts, DateOrder order) {
        int year = Integer.parseInt(parts.group("year"));
        int month = month(parts.group("month"));
        int day = Integer.parseInt(parts.group("day"));
        LocalDate date =
                order == DateOrder.MONTH_FIRST ? LocalDate.of(year, day, month) : LocalDate.of(year, month, day);
        String clock = parts.group("clock");
        LocalTime time = clock == null ? LocalTime.MIDNIGHT : time(clock, parts.group("half"));
        if (time == null) {
            return null;
        }
        String zone = parts.group("zone");
        return new Moment(
                date.atTime(time),
                zone == null ? null : ZoneId.of(zone.equals("z") ? "Z" : zone),
                clock != null,
                day == month ? DateOrder.UNKNOWN : order);
    }

    /** A time of day, by the 12-hour clock if the half is AM or PM. */
    static @Nullable LocalTime time(String clock, @Nullable String half) {
        LocalTime time = TemporalText.parseTime(clock.replace(',', '.'));
        if (time == null || half == null) {
            return time;
        }
        int offset = half.equalsIgnoreCase("PM") ? NOON : 0;
        return time.getHour() > NOON ? null : time.withHour(time.getHour() % NOON + offset);
    }

    /** By number or by English name; 0 for neither. */
    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        String start = text.toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(start))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    boolean hasNanos() {
        return dateTime.get(ChronoField.NANO_OF_SECOND) % Timestamps.NANOS_PER_MICRO != 0;
    }
}
