package io.lakehouse.execution.join;

import io.lakehouse.storage.vector.Bits;
import org.jspecify.annotations.Nullable;

/**
 * A set of words within a narrow range.
 *
 * @param span the number of words in the range
 * @param bits bit {@code i} stands for {@code min + i}; bit {@code span} is clear, and stands for all other words
 */
record KeyBitmap(long min, int span, long[] bits) {
    /** This much fits the processor's cache, however few keys it holds. */
    private static final long ALWAYS_NARROW = 1 << 16;

    private static final long CACHED_SPAN = 1 << 23;
    private static final long CACHED_SPAN_PER_KEY = 1 << 13;
    private static final long SPAN_PER_KEY = 1 << 7;
    private static final long MAX_SPAN = 1 << 30;

    /** The words of the rows whose bit is set, or of all; null if there are none or they lie too far apart. */
    static @Nullable KeyBitmap of(long[] words, long @Nullable [] present, int count) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < count; row++) {
            if (present == null || Bits.get(present, row)) {
                min = Math.min(min, words[row]);
                max = Math.max(max, words[row]);
            }
        }
        long widest =
                Math.max(Math.min(CACHED_SPAN, CACHED_SPAN_PER_KEY * count), Math.min(MAX_SPAN, SPAN_PER_KEY * count));
        if (min > max || Long.compareUnsigned(max - min, Math.max(ALWAYS_NARROW, widest)) >= 0) {
            return null;
        }
        int span = (int) (max - min) + 1;
        long[] bits = Bits.allClear(span + 1);
        for (int row = 0; row < count; row++) {
            if (present == null || Bits.get(present, row)) {
                Bits.set(bits, (int) (words[row] - min));
            }
        }
        return new KeyBitmap(min, span, bits);
    }

    /** The bit that stands for a word. */
    int position(long word) {
        long distance = word - min;
        // Without a branch, which keys on both sides of the range's ends would mispredict.
        long inside = (~distance & (distance - span)) >> 63;
        return (int) ((distance & inside) | (span & ~inside));
    }

    /**
     * Writes those of the first {@code count} row numbers whose word is in the set, and returns their number. A column
     * is mostly all inside the range or sorted, so here a branch on the range is faster than {@link #position}.
     */
    int select(long[] words, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long distance = words[row] - min;
            if (distance >= 0 && distance < span) {
                out[kept] = row;
                kept += bitAt((int) distance);
            }
        }
        return kept;
    }

    /** As {@link #select}, for rows that are codes of a dictionary of words. */
    int selectCodes(long[] entries, int[] codes, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long distance = entries[codes[row]] - min;
            if (distance >= 0 && distance < span) {
                out[kept] = row;
                kept += bitAt((int) distance);
            }
        }
        return kept;
    }

    /** 1 if the bit is set, else 0. */
    int bitAt(int position) {
        return (int) (bits[position >>> 6] >>> position) & 1;
    }
}
