package io.lakehouse.storage.plain.csv;

import java.nio.CharBuffer;

/**
 * Keeps a spreadsheet from running text as a formula, by an apostrophe before it. Text that only looks guarded gets one
 * more, so that reading can take exactly one away.
 */
final class Formulas {
    private static final String STARTS = "=+-@\t\r";
    private static final char GUARD = '\'';

    private Formulas() {}

    static String guard(String text) {
        int first = 0;
        while (first < text.length() && text.charAt(first) == GUARD) {
            first++;
        }
        return first < text.length() && STARTS.indexOf(text.charAt(first)) >= 0 ? GUARD + text : text;
    }

    /** Whether the text is like {@code ="007"}, by which exports make a spreadsheet keep leading zeros. */
    static boolean wrapsDigits(char[] chars, int from, int to) {
        if (to - from < 4 || chars[from] != '=' || chars[from + 1] != '"' || chars[to - 1] != '"') {
            return false;
        }
        return CharBuffer.wrap(chars, from + 2, to - from - 3).chars().allMatch(Character::isDigit);
    }

    /** Where the text starts without its guard. */
    static int skipGuard(char[] chars, int from, int to) {
        int first = from;
        while (first < to && chars[first] == GUARD) {
            first++;
        }
        return first > from && first < to && STARTS.indexOf(chars[first]) >= 0 ? from + 1 : from;
    }
}
