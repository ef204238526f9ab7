package io.lakehouse.storage.text;

import io.lakehouse.storage.type.Timestamps;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Intervals as text: {@code 1-2} is a year and two months, and {@code 3 04:05:06} is days and a time. Parsers also
 * read counts of units, as in {@code 1 day 2 hours}, and return null for text that is not an interval of their kind.
 */
public final class IntervalText {
    private static final Pattern YEAR_MONTH = Pattern.compile("([+-]?)(\\d{1,9})-(\\d{1,2})");
    private static final Pattern DAY_TIME =
            Pattern.compile("([+-]?)(?:(\\d{1,9}) )?(\\d{1,9}):([0-5]?\\d)(?::([0-5]?\\d(?:\\.\\d{1,9})?))?");
    private static final Pattern COUNT = Pattern.compile("([+-]?\\d{1,18}(?:\\.\\d{1,9})?) *+([a-z]+?)s?(?: ++|$)");
    private static final Map<String, Long> MONTHS = Map.of("year", 12L, "quarter", 3L, "month", 1L, "mon", 1L);
    private static final Map<String, Long> MICROS = Map.of(
            "week", 7 * Timestamps.MICROS_PER_DAY,
            "day", Timestamps.MICROS_PER_DAY,
            "hour", Timestamps.MICROS_PER_HOUR,
            "minute", Timestamps.MICROS_PER_MINUTE,
            "min", Timestamps.MICROS_PER_MINUTE,
            "second", Timestamps.MICROS_PER_SECOND,
            "sec", Timestamps.MICROS_PER_SECOND,
            "millisecond", Timestamps.MICROS_PER_MILLI,
            "microsecond", 1L);

    private IntervalText() {}

    static String formatMonths(long months) {
        long size = Math.abs(months);
        return (months < 0 ? "-" : "") + size / Timestamps.MONTHS_PER_YEAR + "-" + size % Timestamps.MONTHS_PER_YEAR;
    }

    static String formatMicros(long micros) {
        long days = Math.abs(micros / Timestamps.MICROS_PER_DAY);
        long time = Math.abs(micros % Timestamps.MICROS_PER_DAY);
        return (micros < 0 ? "-" : "") + days + " " + TemporalText.formatTime(time);
    }

    public static @Nullable Integer parseMonths(String text) {
        Matcher parts = YEAR_MONTH.matcher(text.strip());
        BigDecimal months = parts.matches()
                ? signed(
                        parts, count(parts.group(2), Timestamps.MONTHS_PER_YEAR).add(count(parts.group(3), 1)))
                : sumOfCounts(text, MONTHS);
        try {
            return months == null ? null : months.intValueExact();
        } catch (ArithmeticException e) {
            return null;
        }
    }

    public static @Nullable Long parseMicros(String text) {
        Matcher parts = DAY_TIME.matcher(text.strip());
        BigDecimal micros = parts.matches()
                ? signed(
                        parts,
                        count(parts.group(2), Timestamps.MICROS_PER_DAY)
                                .add(count(parts.group(3), Timestamps.MICROS_PER_HOUR))
                                .add(count(parts.group(4), Timestamps.MICROS_PER_MINUTE))
                                .add(count(parts.group(5), Timestamps.MICROS_PER_SECOND)))
                : sumOfCounts(text, MICROS);
        return micros == null || micros.toBigInteger().bitLength() >= Long.SIZE ? null : micros.longValue();
    }

    private static @Nullable BigDecimal sumOfCounts(String text, Map<String, Long> units) {
        String words = text.strip().toLowerCase(Locale.ROOT);
        Matcher part = COUNT.matcher(words);
        BigDecimal total = BigDecimal.ZERO;
        int position = 0;
        do {
            Long unit = part.region(position, words.length()).lookingAt() ? units.get(part.group(2)) : null;
            if (unit == null) {
                return null;
            }
            total = total.add(count(part.group(1), unit));
            position = part.end();
        } while (position < words.length());
        return total;
    }

    private static BigDecimal count(@Nullable String digits, long unit) {
        return digits == null ? BigDecimal.ZERO : new BigDecimal(digits).multiply(BigDecimal.valueOf(unit));
    }

    private static BigDecimal signed(Matcher parts, BigDecimal size) {
        return parts.group(1).equals("-") ? size.negate() : size;
    }
}
