package io.lakehouse.storage.plain.cell;

/** Finds a value within the spaces around it. */
public final class Spaces {
    private Spaces() {}

    /** Where the text starts. */
    public static int skipLeading(char[] chars, int from, int to) {
        int start = from;
        while (start < to && isSpace(chars[start])) {
            start++;
        }
        return start;
    }

    /** Where the text ends. */
    public static int skipTrailing(char[] chars, int from, int to) {
        int end = to;
        while (end > from && isSpace(chars[end - 1])) {
            end--;
        }
        return end;
    }

    public static boolean isSpace(char character) {
        return character <= ' ' || character == '\u00a0';
    }
}
