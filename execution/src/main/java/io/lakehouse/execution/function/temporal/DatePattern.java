package io.lakehouse.execution.function.temporal;

import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.text.TemporalText;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Formats and parses by a pattern, which a dialect's reader supplies piece by piece. */
final class DatePattern {
    private static final int HOURS_PER_HALF_DAY = 12;

    private final DateTimeFormatter formatter;
    private final String source;

    private DatePattern(DateTimeFormatter formatter, String source) {
        this.formatter = formatter;
        this.source = source;
    }

    String format(ZonedDateTime time) {
        return formatter.format(time);
    }

    /** Fields that the pattern lacks are those of 1970-01-01 00:00. */
    TemporalText.Parsed parse(String text) {
        try {
            ParsePosition position = new ParsePosition(0);
            TemporalAccessor fields = formatter.parseUnresolved(text, position);
            if (fields != null && position.getIndex() == text.length()) {
                ZoneId zone = fields.isSupported(ChronoField.OFFSET_SECONDS)
                        ? ZoneOffset.ofTotalSeconds(field(fields, ChronoField.OFFSET_SECONDS, 0))
                        : fields.query(TemporalQueries.zoneId());
                return new TemporalText.Parsed(date(fields).atTime(time(fields)), zone);
            }
        } catch (DateTimeException e) {
            throw mismatch(text, ": " + e.getMessage());
        }
        throw mismatch(text, "");
    }

    /** As {@link #parse}, but null if the text does not match. */
    TemporalText.@Nullable Parsed tryParse(String text) {
        ParsePosition position = new ParsePosition(0);
        try {
            boolean matches = formatter.parseUnresolved(text, position) != null && position.getIndex() == text.length();
            return matches ? parse(text) : null;
        } catch (DateTimeException | LakehouseException e) {
            return null;
        }
    }

    private LakehouseException mismatch(String text, String reason) {
        return Kernels.invalid("Cannot read '" + Kernels.abbreviate(text) + "' with the pattern '"
                + Kernels.abbreviate(source) + "'" + reason);
    }

    private static LocalDate date(TemporalAccessor fields) {
        if (fields.isSupported(IsoFields.WEEK_BASED_YEAR) || fields.isSupported(IsoFields.WEEK_OF_WEEK_BASED_YEAR)) {
            throw new DateTimeException("week numbers can be written but not read");
        }
        int year = field(fields, ChronoField.YEAR, LocalDate.EPOCH.getYear());
        return fields.isSupported(ChronoField.DAY_OF_YEAR)
                ? LocalDate.ofYearDay(year, field(fields, ChronoField.DAY_OF_YEAR, 1))
                : LocalDate.of(
                        year, field(fields, ChronoField.MONTH_OF_YEAR, 1), field(fields, ChronoField.DAY_OF_MONTH, 1));
    }

    private static LocalTime time(TemporalAccessor fields) {
        int hourOfClock = field(fields, ChronoField.CLOCK_HOUR_OF_AMPM, 0) % HOURS_PER_HALF_DAY
                + field(fields, ChronoField.AMPM_OF_DAY, 0) * HOURS_PER_HALF_DAY;
        return LocalTime.of(
                field(fields, ChronoField.HOUR_OF_DAY, hourOfClock),
                field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                field(fields, ChronoField.NANO_OF_SECOND, 0));
    }

    private static int field(TemporalAccessor fields, ChronoField field, int absent) {
        return fields.isSupported(field) ? field.checkValidIntValue(fields.getLong(field)) : absent;
    }

    /** Collects the pieces of a pattern. */
    static final class Builder {
        private final DateTimeFormatterBuilder pieces =
                new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
        private final String source;

        Builder(String source) {
            this.source = source;
        }

        void literal(String text) {
            pieces.appendLiteral(text);
        }

        void field(PatternField field, int width) {
            field(field, width, UnaryOperator.identity());
        }

        void field(PatternField field, int width, UnaryOperator<String> nameStyle) {
            try {
                // A lenient two-digit year would also take three digits as a whole year.
                field.appendTo(field == PatternField.TWO_DIGIT_YEAR ? pieces.parseStrict() : pieces, width, nameStyle);
                if (field == PatternField.TWO_DIGIT_YEAR) {
                    pieces.parseLenient();
                }
            } catch (IllegalArgumentException e) {
                throw unknown("a field of " + width + " digits");
            }
        }

        LakehouseException unknown(String piece) {
            return Kernels.invalid(
                    "The pattern '" + Kernels.abbreviate(source) + "' has " + piece + ", which is not supported");
        }

        DatePattern build() {
            return new DatePattern(pieces.toFormatter(Locale.US), source);
        }
    }
}
