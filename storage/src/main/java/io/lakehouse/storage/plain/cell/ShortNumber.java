package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.type.DataType;

/**
 * Scans the commonest numbers without making an object: an optional minus, up to 18 digits with no leading zero, and
 * at most one point or comma between them. {@link Numeral} reads all others. The fields describe the last scan.
 */
final class ShortNumber {
    private static final int GROUP_DIGITS = 3;

    boolean negative;
    /** The digits as one number, without the sign. */
    long magnitude;

    int wholeDigits;
    int scale;
    /** The point or comma, if the scale is not 0. */
    char separator;
    /** Whether the separator could be one between thousands. */
    boolean couldBeGrouped;

    boolean scan(char[] chars, int from, int to) {
        negative = chars[from] == '-';
        int start = negative ? from + 1 : from;
        int separatorAt = to;
        long digits = 0;
        for (int i = start; i < to; i++) {
            char current = chars[i];
            if (current >= '0' && current <= '9') {
                digits = digits * 10 + (current - '0');
            } else if ((current == '.' || current == ',') && separatorAt == to && i < to - 1) {
                separator = current;
                separatorAt = i;
            } else {
                return false;
            }
        }
        magnitude = digits;
        wholeDigits = separatorAt - start;
        scale = Math.max(0, to - separatorAt - 1);
        if (wholeDigits == 0 || wholeDigits + scale > DataType.MAX_SHORT_PRECISION) {
            return false;
        }
        couldBeGrouped = scale == GROUP_DIGITS && wholeDigits <= GROUP_DIGITS && chars[start] != '0';
        return wholeDigits == 1 || chars[start] != '0';
    }

    /** Whether the separator, if there is one, surely starts a fraction. */
    boolean isPlainUnder(DecimalMark mark) {
        return scale == 0
                || switch (mark) {
                    case POINT -> separator == '.';
                    case COMMA -> separator == ',';
                    case LIKELY_POINT -> separator == '.' || !couldBeGrouped;
                    case UNKNOWN -> !couldBeGrouped;
                };
    }

    long unscaled() {
        return negative ? -magnitude : magnitude;
    }
}
