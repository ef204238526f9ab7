package io.lakehouse.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bitmaps in Arrow's order: bit {@code i} is bit {@code i % 64} of word {@code i / 64}. Spare bits mean nothing. */
public final class Bits {
    private Bits() {}

    public static int wordCount(int bitCount) {
        return (bitCount + 63) >>> 6;
    }

    public static long[] allClear(int bitCount) {
        return new long[wordCount(bitCount)];
    }

    public static long[] allSet(int bitCount) {
        long[] bits = allClear(bitCount);
        Arrays.fill(bits, -1L);
        return bits;
    }

    public static boolean get(long[] bits, int index) {
        return (bits[index >>> 6] & (1L << index)) != 0;
    }

    public static void set(long[] bits, int index) {
        bits[index >>> 6] |= 1L << index;
    }

    /** Sets the bits from {@code from} up to, but not including, {@code to}. */
    public static void setRange(long[] bits, int from, int to) {
        for (int index = from; index < to; index = (index | 63) + 1) {
            int count = Math.min(to - index, 64 - (index & 63));
            bits[index >>> 6] |= -1L >>> (64 - count) << index;
        }
    }

    public static void clear(long[] bits, int index) {
        bits[index >>> 6] &= ~(1L << index);
    }

    /** The number of set bits among the first {@code bitCount}. */
    public static int count(long[] bits, int bitCount) {
        int wholeWords = bitCount >>> 6;
        int count = 0;
        for (int word = 0; word < wholeWords; word++) {
            count += Long.bitCount(bits[word]);
        }
        if ((bitCount & 63) != 0) {
            count += Long.bitCount(bits[wholeWords] & ((1L << bitCount) - 1));
        }
        return count;
    }

    /** Intersects two validity bitmaps, where null stands for all set. May return one of its arguments. */
    public static long @Nullable [] and(long @Nullable [] left, long @Nullable [] right, int bitCount) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        long[] result = allClear(bitCount);
        for (int word = 0; word < result.length; word++) {
            result[word] = left[word] & right[word];
        }
        return result;
    }

    /** The bits at the first {@code count} indexes. */
    public static long[] gather(long[] bits, int[] indexes, int count) {
        long[] result = allClear(count);
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int i = first, end = Math.min(count, first + Long.SIZE); i < end; i++) {
                int index = indexes[i];
                word |= ((bits[index >>> 6] >>> index) & 1L) << i;
            }
            result[first >>> 6] = word;
        }
        return result;
    }

    /** Writes the indexes of the set bits among the first {@code bitCount}, ascending, and returns their number. */
    public static int toIndexes(long[] bits, int bitCount, int[] indexes) {
        int count = 0;
        for (int base = 0; base < bitCount; base += 64) {
            long word = bits[base >>> 6];
            if (bitCount - base < 64) {
                word &= (1L << bitCount) - 1;
            }
            while (word != 0) {
                indexes[count++] = base + Long.numberOfTrailingZeros(word);
                word &= word - 1;
            }
        }
        return count;
    }
}
