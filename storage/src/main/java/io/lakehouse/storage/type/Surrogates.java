package io.lakehouse.storage.type;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** Finds half of a UTF-16 pair standing alone, which Java's UTF-8 encoder would turn into a question mark. */
public final class Surrogates {
    private Surrogates() {}

    /** The index of the first such half, or -1. */
    public static int indexOfUnpaired(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !isPaired(text, i)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean isPaired(String text, int index) {
        int start = Character.isHighSurrogate(text.charAt(index)) ? index : index - 1;
        return start >= 0 && Character.isSupplementaryCodePoint(text.codePointAt(start));
    }

    /** Gives the text back, or fails with {@code INVALID_CAST}. */
    public static String requirePairs(String text) {
        int index = indexOfUnpaired(text);
        if (index >= 0) {
            throw new LakehouseException(ErrorCode.INVALID_CAST, describe(text, index));
        }
        return text;
    }

    /** What is wrong at an index that {@link #indexOfUnpaired} gave. */
    public static String describe(String text, int index) {
        return "The text holds half a character, \\u" + Integer.toHexString(text.charAt(index))
                + ", which UTF-8 cannot store";
    }
}
