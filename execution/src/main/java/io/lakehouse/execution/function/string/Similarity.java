package io.lakehouse.execution.function.string;

import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Rows;
import java.util.stream.IntStream;

/** Measures of how alike two strings are. */
final class Similarity {
    /** The edit distance takes this many steps at most, as it cannot be cancelled. */
    private static final long MAX_STEPS = 100_000_000;

    /** The Soundex digit of each letter from A to Z. Vowels have 0; H and W, which separate nothing, a dash. */
    private static final String SOUNDEX_DIGITS = "0123012-02245501262301-202";

    private static final int SOUNDEX_LENGTH = 4;

    private Similarity() {}

    static long levenshtein(String left, String right) {
        int[] first = left.codePoints().toArray();
        int[] second = right.codePoints().toArray();
        if ((long) first.length * second.length > MAX_STEPS) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "The strings are too long for levenshtein_distance");
        }
        int[] costs = Rows.range(0, second.length + 1);
        for (int character : first) {
            int diagonal = costs[0]++;
            for (int j = 0; j < second.length; j++) {
                int replaced = diagonal + (character == second[j] ? 0 : 1);
                diagonal = costs[j + 1];
                costs[j + 1] = Math.min(replaced, Math.min(costs[j], diagonal) + 1);
            }
        }
        return costs[second.length];
    }

    static long hamming(String left, String right) {
        int[] first = left.codePoints().toArray();
        int[] second = right.codePoints().toArray();
        if (first.length != second.length) {
            throw Kernels.invalid("The strings of hamming_distance must be equally long");
        }
        return IntStream.range(0, first.length)
                .filter(i -> first[i] != second[i])
                .count();
    }

    static String soundex(String text) {
        StringBuilder code = new StringBuilder();
        char previous = '0';
        for (int i = 0; i < text.length() && code.length() < SOUNDEX_LENGTH; i++) {
            char letter = Character.toUpperCase(text.charAt(i));
            if (letter < 'A' || letter > 'Z') {
                continue;
            }
            char digit = SOUNDEX_DIGITS.charAt(letter - 'A');
            if (code.isEmpty()) {
                code.append(letter);
            } else if (digit > '0' && digit != previous) {
                code.append(digit);
            }
            previous = digit == '-' ? previous : digit;
        }
        return code.isEmpty() ? "" : code + "0".repeat(SOUNDEX_LENGTH - code.length());
    }

    static int soundexAgreement(String left, String right) {
        String first = soundex(left);
        String second = soundex(right);
        return (int) IntStream.range(0, Math.min(first.length(), second.length()))
                .filter(i -> first.charAt(i) == second.charAt(i))
                .count();
    }
}
