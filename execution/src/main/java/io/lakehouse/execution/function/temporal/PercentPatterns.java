package io.lakehouse.execution.function.temporal;

/** Reads the patterns whose fields are a percent sign and a letter: MySQL's, and those of C's {@code strftime}. */
final class PercentPatterns {
    private final DatePattern.Builder pattern;
    private final boolean isMySql;

    private PercentPatterns(String source, boolean isMySql) {
        this.pattern = new DatePattern.Builder(source);
        this.isMySql = isMySql;
        read(source);
    }

    static DatePattern mySql(String source) {
        return new PercentPatterns(source, true).pattern.build();
    }

    static DatePattern strftime(String source) {
        return new PercentPatterns(source, false).pattern.build();
    }

    private void read(String text) {
        int index = 0;
        while (index < text.length()) {
            char character = text.charAt(index++);
            if (character != '%') {
                pattern.literal(String.valueOf(character));
                continue;
            }
            boolean unpadded = text.startsWith("-", index);
            index += unpadded ? 1 : 0;
            if (index == text.length()) {
                throw pattern.unknown("a % at its end");
            }
            append(text.charAt(index++), unpadded);
        }
    }

    private void append(char letter, boolean unpadded) {
        if (letter == '%') {
            pattern.literal("%");
        } else if (letter == 'T') {
            read(isMySql ? "%H:%i:%S" : "%H:%M:%S");
        } else if (letter == 'r' && isMySql) {
            read("%I:%i:%S %p");
        } else if (letter == 'F' && !isMySql) {
            read("%Y-%m-%d");
        } else if (letter == 'g' && !isMySql) {
            pattern.field(PatternField.FRACTION, 3);
        } else {
            PatternField field = isMySql ? mySqlField(letter) : strftimeField(letter);
            pattern.field(field, unpadded || "cekl".indexOf(letter) >= 0 ? 1 : field.usualWidth());
        }
    }

    private PatternField mySqlField(char letter) {
        return switch (letter) {
            case 'c' -> PatternField.MONTH;
            case 'h', 'l' -> PatternField.HOUR_OF_HALF_DAY;
            case 'i' -> PatternField.MINUTE;
            case 'k' -> PatternField.HOUR;
            case 'M' -> PatternField.MONTH_NAME;
            case 's' -> PatternField.SECOND;
            case 'v' -> PatternField.WEEK;
            case 'W' -> PatternField.DAY_NAME;
            case 'x' -> PatternField.ISO_YEAR;
            default -> sharedField(letter);
        };
    }

    private PatternField strftimeField(char letter) {
        return switch (letter) {
            case 'A' -> PatternField.DAY_NAME;
            case 'B' -> PatternField.MONTH_NAME;
            case 'G' -> PatternField.ISO_YEAR;
            case 'M' -> PatternField.MINUTE;
            case 'u' -> PatternField.WEEKDAY_FROM_MONDAY;
            case 'V' -> PatternField.WEEK;
            case 'z' -> PatternField.SHORT_OFFSET;
            case 'Z' -> PatternField.ZONE;
            default -> sharedField(letter);
        };
    }

    private PatternField sharedField(char letter) {
        return switch (letter) {
            case 'a' -> PatternField.SHORT_DAY_NAME;
            case 'b' -> PatternField.SHORT_MONTH_NAME;
            case 'd', 'e' -> PatternField.DAY;
            case 'f' -> PatternField.FRACTION;
            case 'H' -> PatternField.HOUR;
            case 'I' -> PatternField.HOUR_OF_HALF_DAY;
            case 'j' -> PatternField.DAY_OF_YEAR;
            case 'm' -> PatternField.MONTH;
            case 'p' -> PatternField.HALF_DAY;
            case 'S' -> PatternField.SECOND;
            case 'w' -> PatternField.DAYS_SINCE_SUNDAY;
            case 'Y' -> PatternField.YEAR;
            case 'y' -> PatternField.TWO_DIGIT_YEAR;
            default -> throw pattern.unknown("%" + letter);
        };
    }
}
