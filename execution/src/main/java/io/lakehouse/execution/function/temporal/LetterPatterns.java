package io.lakehouse.execution.function.temporal;

/** Reads patterns such as {@code yyyy-MM-dd'T'HH:mm}, with the meanings that Joda-Time gives the letters. */
final class LetterPatterns {
    private static final int SHORT_NAME = 3;

    private LetterPatterns() {}

    static DatePattern read(String source) {
        DatePattern.Builder pattern = new DatePattern.Builder(source);
        boolean quoted = false;
        int index = 0;
        while (index < source.length()) {
            char character = source.charAt(index);
            int length = 1;
            if (source.startsWith("''", index)) {
                pattern.literal("'");
                length = 2;
            } else if (character == '\'') {
                quoted = !quoted;
            } else if (quoted || character > 'z' || !Character.isLetter(character)) {
                pattern.literal(String.valueOf(character));
            } else {
                while (index + length < source.length() && source.charAt(index + length) == character) {
                    length++;
                }
                pattern.field(field(character, length, pattern), length);
            }
            index += length;
        }
        return pattern.build();
    }

    private static PatternField field(char letter, int count, DatePattern.Builder pattern) {
        return switch (letter) {
            case 'y', 'Y', 'u' -> count == 2 ? PatternField.TWO_DIGIT_YEAR : PatternField.YEAR;
            case 'x' -> PatternField.ISO_YEAR;
            case 'Q' -> PatternField.QUARTER;
            case 'M' -> byCount(count, PatternField.MONTH, PatternField.SHORT_MONTH_NAME, PatternField.MONTH_NAME);
            case 'w' -> PatternField.WEEK;
            case 'd' -> PatternField.DAY;
            case 'D' -> PatternField.DAY_OF_YEAR;
            case 'e' -> PatternField.WEEKDAY_FROM_MONDAY;
            case 'E' -> count > SHORT_NAME ? PatternField.DAY_NAME : PatternField.SHORT_DAY_NAME;
            case 'H' -> PatternField.HOUR;
            case 'h' -> PatternField.HOUR_OF_HALF_DAY;
            case 'a' -> PatternField.HALF_DAY;
            case 'm' -> PatternField.MINUTE;
            case 's' -> PatternField.SECOND;
            case 'S' -> PatternField.FRACTION;
            case 'Z' ->
                count == 1
                        ? PatternField.COMPACT_OFFSET
                        : byCount(count, PatternField.OFFSET, PatternField.ZONE, PatternField.ZONE);
            case 'X' -> PatternField.OFFSET_OR_Z;
            case 'z' -> PatternField.ZONE_ABBREVIATION;
            case 'V' -> PatternField.ZONE;
            default -> throw pattern.unknown("the letter " + letter);
        };
    }

    private static PatternField byCount(
            int count, PatternField belowThree, PatternField three, PatternField aboveThree) {
        if (count == SHORT_NAME) {
            return three;
        }
        return count < SHORT_NAME ? belowThree : aboveThree;
    }
}
