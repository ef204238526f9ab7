package io.lakehouse.execution.function.temporal;

import io.lakehouse.execution.function.kernel.Kernels;
import java.util.List;
import java.util.Locale;

/** Reads PostgreSQL's patterns, such as {@code FMMonth DD, YYYY HH24:MI}. Text in double quotes stands for itself. */
final class WordPatterns {
    private static final int LONGEST_NAME = 9;

    /** A word before any that it starts with. */
    private static final List<Word> WORDS = List.of(
            new Word("YYYY", PatternField.YEAR),
            new Word("YY", PatternField.TWO_DIGIT_YEAR),
            new Word("IYYY", PatternField.ISO_YEAR),
            new Word("IW", PatternField.WEEK),
            new Word("ID", PatternField.WEEKDAY_FROM_MONDAY),
            new Word("WW", PatternField.WEEK_FROM_NEW_YEAR),
            new Word("Q", PatternField.QUARTER),
            new Word("MONTH", PatternField.MONTH_NAME),
            new Word("MON", PatternField.SHORT_MONTH_NAME),
            new Word("MM", PatternField.MONTH),
            new Word("MI", PatternField.MINUTE),
            new Word("MS", PatternField.FRACTION, 3),
            new Word("US", PatternField.FRACTION, 6),
            new Word("FF3", PatternField.FRACTION, 3),
            new Word("FF6", PatternField.FRACTION, 6),
            new Word("DAY", PatternField.DAY_NAME),
            new Word("DY", PatternField.SHORT_DAY_NAME),
            new Word("DDD", PatternField.DAY_OF_YEAR),
            new Word("DD", PatternField.DAY),
            new Word("D", PatternField.WEEKDAY_FROM_SUNDAY),
            new Word("HH24", PatternField.HOUR),
            new Word("HH12", PatternField.HOUR_OF_HALF_DAY),
            new Word("HH", PatternField.HOUR_OF_HALF_DAY),
            new Word("SS", PatternField.SECOND),
            new Word("AM", PatternField.HALF_DAY),
            new Word("PM", PatternField.HALF_DAY),
            new Word("OF", PatternField.SHORT_OFFSET),
            new Word("TZH:TZM", PatternField.OFFSET),
            new Word("TZ", PatternField.ZONE_ABBREVIATION));

    private record Word(String spelling, PatternField field, int width) {
        Word(String spelling, PatternField field) {
            this(spelling, field, field.usualWidth());
        }
    }

    private WordPatterns() {}

    /** Full names are padded with spaces to nine characters, unless {@code FM} precedes them. */
    static DatePattern forWriting(String source) {
        return read(source, LONGEST_NAME);
    }

    static DatePattern forReading(String source) {
        return read(source, 0);
    }

    private static DatePattern read(String source, int nameWidth) {
        DatePattern.Builder pattern = new DatePattern.Builder(source);
        boolean quoted = false;
        int index = 0;
        while (index < source.length()) {
            char character = source.charAt(index);
            if (character == '"') {
                quoted = !quoted;
                index++;
            } else if (quoted || character > 'z' || !Character.isLetter(character) || isLoneT(source, index)) {
                pattern.literal(String.valueOf(character));
                index++;
            } else {
                index = appendWord(pattern, source, index, nameWidth);
            }
        }
        return pattern.build();
    }

    /** The T between an ISO date and its time needs no quotes. */
    private static boolean isLoneT(String source, int index) {
        return source.regionMatches(true, index, "THH", 0, "THH".length());
    }

    private static int appendWord(DatePattern.Builder pattern, String source, int index, int nameWidth) {
        boolean unpadded = source.regionMatches(true, index, "FM", 0, 2);
        int start = unpadded ? index + 2 : index;
        Word word = WORDS.stream()
                .filter(candidate -> source.regionMatches(
                        true,
                        start,
                        candidate.spelling(),
                        0,
                        candidate.spelling().length()))
                .findFirst()
                .orElseThrow(() -> pattern.unknown("'" + Kernels.abbreviate(source.substring(index)) + "'"));
        String typed = source.substring(start, start + word.spelling().length());
        boolean isFullName = word.field() == PatternField.MONTH_NAME || word.field() == PatternField.DAY_NAME;
        int padding = isFullName && !unpadded ? nameWidth : 0;
        int width = unpadded && word.field() != PatternField.FRACTION ? 1 : word.width();
        pattern.field(
                word.field(), width, name -> inCaseOf(typed, name) + " ".repeat(Math.max(0, padding - name.length())));
        return start + typed.length();
    }

    private static String inCaseOf(String typed, String name) {
        if (Character.isLowerCase(typed.charAt(0))) {
            return name.toLowerCase(Locale.ROOT);
        }
        return Character.isUpperCase(typed.charAt(1)) ? name.toUpperCase(Locale.ROOT) : name;
    }
}
