package io.lakehouse.execution.function.temporal;

import static java.time.temporal.ChronoField.AMPM_OF_DAY;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** What a letter or word of a date pattern stands for, whichever dialect spells it. */
enum PatternField {
    YEAR,
    TWO_DIGIT_YEAR,
    ISO_YEAR,
    QUARTER,
    MONTH,
    SHORT_MONTH_NAME,
    MONTH_NAME,
    WEEK,
    DAY,
    DAY_OF_YEAR,
    WEEKDAY_FROM_MONDAY,
    WEEKDAY_FROM_SUNDAY,
    DAYS_SINCE_SUNDAY,
    WEEK_FROM_NEW_YEAR,
    SHORT_DAY_NAME,
    DAY_NAME,
    HOUR,
    HOUR_OF_HALF_DAY,
    HALF_DAY,
    MINUTE,
    SECOND,
    FRACTION,
    SHORT_OFFSET,
    COMPACT_OFFSET,
    OFFSET,
    OFFSET_OR_Z,
    ZONE_ABBREVIATION,
    ZONE;

    private static final int FIRST_TWO_DIGIT_YEAR = 1970;
    private static final int MAX_YEAR_DIGITS = 9;

    /** The number of digits that the field is usually padded to. */
    int usualWidth() {
        return switch (this) {
            case YEAR, ISO_YEAR -> 4;
            case DAY_OF_YEAR -> 3;
            case QUARTER, WEEKDAY_FROM_MONDAY, WEEKDAY_FROM_SUNDAY -> 1;
            case FRACTION -> 6;
            default -> 2;
        };
    }

    /** Appends the field. Numbers are padded with zeros to {@code width}, and names pass through {@code style}. */
    DateTimeFormatterBuilder appendTo(DateTimeFormatterBuilder builder, int width, UnaryOperator<String> style) {
        return switch (this) {
            case YEAR -> builder.appendValue(ChronoField.YEAR, width, MAX_YEAR_DIGITS, SignStyle.NORMAL);
            case TWO_DIGIT_YEAR -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
            case ISO_YEAR -> builder.appendValue(IsoFields.WEEK_BASED_YEAR, width, MAX_YEAR_DIGITS, SignStyle.NORMAL);
            case QUARTER -> number(builder, IsoFields.QUARTER_OF_YEAR, width);
            case MONTH -> number(builder, MONTH_OF_YEAR, width);
            case SHORT_MONTH_NAME ->
                names(builder, MONTH_OF_YEAR, i -> style.apply(Month.of(i).getDisplayName(TextStyle.SHORT, Locale.US)));
            case MONTH_NAME ->
                names(builder, MONTH_OF_YEAR, i -> style.apply(Month.of(i).getDisplayName(TextStyle.FULL, Locale.US)));
            case WEEK -> number(builder, IsoFields.WEEK_OF_WEEK_BASED_YEAR, width);
            case DAY -> number(builder, ChronoField.DAY_OF_MONTH, width);
            case DAY_OF_YEAR ->
                builder.appendValue(
                        ChronoField.DAY_OF_YEAR, Math.min(width, usualWidth()), usualWidth(), SignStyle.NOT_NEGATIVE);
            case WEEKDAY_FROM_MONDAY -> number(builder, DAY_OF_WEEK, width);
            case WEEKDAY_FROM_SUNDAY -> number(builder, WeekFields.SUNDAY_START.dayOfWeek(), width);
            case DAYS_SINCE_SUNDAY -> names(builder, DAY_OF_WEEK, i -> String.valueOf(i % DayOfWeek.SUNDAY.getValue()));
            case WEEK_FROM_NEW_YEAR -> number(builder, ChronoField.ALIGNED_WEEK_OF_YEAR, width);
            case SHORT_DAY_NAME ->
                names(
                        builder,
                        DAY_OF_WEEK,
                        i -> style.apply(DayOfWeek.of(i).getDisplayName(TextStyle.SHORT, Locale.US)));
            case DAY_NAME ->
                names(
                        builder,
                        DAY_OF_WEEK,
                        i -> style.apply(DayOfWeek.of(i).getDisplayName(TextStyle.FULL, Locale.US)));
            case HOUR -> number(builder, ChronoField.HOUR_OF_DAY, width);
            case HOUR_OF_HALF_DAY -> number(builder, ChronoField.CLOCK_HOUR_OF_AMPM, width);
            case HALF_DAY -> names(builder, AMPM_OF_DAY, i -> style.apply(i == 0 ? "AM" : "PM"));
            case MINUTE -> number(builder, ChronoField.MINUTE_OF_HOUR, width);
            case SECOND -> number(builder, ChronoField.SECOND_OF_MINUTE, width);
            case FRACTION -> builder.appendFraction(ChronoField.NANO_OF_SECOND, width, width, false);
            case SHORT_OFFSET -> builder.appendOffset("+HH:mm", "+00");
            case COMPACT_OFFSET -> builder.appendOffset("+HHMM", "+0000");
            case OFFSET -> builder.appendOffset("+HH:MM", "+00:00");
            case OFFSET_OR_Z -> builder.appendOffset("+HH:MM", "Z");
            case ZONE_ABBREVIATION -> builder.appendZoneText(TextStyle.SHORT);
            case ZONE -> builder.appendZoneOrOffsetId();
        };
    }

    private static DateTimeFormatterBuilder number(DateTimeFormatterBuilder builder, TemporalField field, int width) {
        return width == 1 ? builder.appendValue(field) : builder.appendValue(field, width);
    }

    private static DateTimeFormatterBuilder names(
            DateTimeFormatterBuilder builder, ChronoField field, IntFunction<String> name) {
        Map<Long, String> names = new HashMap<>();
        for (long value = field.range().getMinimum(); value <= field.range().getMaximum(); value++) {
            names.put(value, name.apply((int) value));
        }
        return builder.appendText(field, names);
    }
}
