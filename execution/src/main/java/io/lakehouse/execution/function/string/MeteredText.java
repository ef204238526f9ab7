package io.lakehouse.execution.function.string;

import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/**
 * A text that bounds the work of a matcher on it. One search takes at most a step for each character and each
 * instruction of the pattern. But each search for the next match may read to the end again, which is quadratic.
 */
final class MeteredText implements CharSequence {
    private static final long MAX_SEARCH_STEPS = 2_000_000_000L;
    private static final long MAX_REPEATED_STEPS = 100_000_000;

    /** A match is read again for its groups, with a few characters around it. */
    private static final int FREE_READS_PER_CHARACTER = 32;

    private static final long STEPS_BETWEEN_CHECKS = 1 << 20;

    private final String text;
    private final String pattern;
    private final int patternSize;
    private final Runnable checkCancelled;
    private long readsLeft;
    private long uncheckedSteps;

    private MeteredText(String text, String pattern, int patternSize, Runnable checkCancelled) {
        this.text = text;
        this.pattern = pattern;
        this.patternSize = patternSize;
        this.checkCancelled = checkCancelled;
        this.readsLeft = (long) FREE_READS_PER_CHARACTER * text.length() + MAX_REPEATED_STEPS / patternSize;
    }

    /** The text itself, which is faster to search, if it is too short to be costly. */
    static CharSequence of(String text, String pattern, int patternSize, Runnable checkCancelled) {
        long steps = (long) text.length() * patternSize;
        if (steps > MAX_SEARCH_STEPS) {
            throw tooCostly(pattern, text.length());
        }
        if (steps * text.length() <= STEPS_BETWEEN_CHECKS) {
            return text;
        }
        checkCancelled.run();
        return new MeteredText(text, pattern, patternSize, checkCancelled);
    }

    static LakehouseException tooCostly(String pattern, int length) {
        return new LakehouseException(
                ErrorCode.LIMIT_EXCEEDED,
                "Matching '" + Kernels.abbreviate(pattern) + "' against a text of length " + length
                        + " takes too many steps");
    }

    @Override
    public char charAt(int index) {
        if (--readsLeft < 0) {
            throw tooCostly(pattern, text.length());
        }
        uncheckedSteps += patternSize;
        if (uncheckedSteps > STEPS_BETWEEN_CHECKS) {
            uncheckedSteps = 0;
            checkCancelled.run();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
