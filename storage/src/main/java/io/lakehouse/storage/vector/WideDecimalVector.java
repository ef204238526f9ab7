package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decimals of 19 to 38 digits, as 128-bit unscaled values split into two arrays.
 *
 * <p>Most such values fit 64 bits. When all do, the array of high words may be absent, and kernels work on the low
 * words as on plain signed longs.
 */
public final class WideDecimalVector extends Vector {
    private final long[] low;
    private final long @Nullable [] high;

    public WideDecimalVector(DataType type, int size, long[] low, long @Nullable [] high, long @Nullable [] validity) {
        super(type, size, validity);
        this.low = low;
        this.high = high;
    }

    public long[] low() {
        return low;
    }

    /** The high words; null if each is just the sign of its low word. */
    public long @Nullable [] high() {
        return high;
    }

    public long high(int row) {
        return high == null ? low[row] >> 63 : high[row];
    }

    public BigInteger unscaled(int row) {
        if (high(row) == low[row] >> 63) {
            return BigInteger.valueOf(low[row]);
        }
        // The low word is added as a signed number, so a negative one borrows from the high word.
        BigInteger upper = BigInteger.valueOf(high(row)).add(BigInteger.valueOf(low[row] >>> 63));
        return upper.shiftLeft(Long.SIZE).add(BigInteger.valueOf(low[row]));
    }

    @Override
    public WideDecimalVector gather(int[] rows, int count) {
        long[] newHigh = high == null ? null : gatherWords(high, rows, count);
        return new WideDecimalVector(
                type(), count, gatherWords(low, rows, count), newHigh, gatherValidity(rows, count));
    }

    private static long[] gatherWords(long[] words, int[] rows, int count) {
        long[] result = new long[count];
        for (int i = 0; i < count; i++) {
            result[i] = words[rows[i]];
        }
        return result;
    }

    @Override
    Object box(int row) {
        return new BigDecimal(unscaled(row), type().scale());
    }

    @Override
    long valueBytes() {
        return (long) low.length * Long.BYTES * (high == null ? 1 : 2);
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new WideDecimalVector(type(), size(), low, high, newValidity);
    }

    /** Appends unscaled values, and keeps high words only once a value needs them. */
    public static final class Builder extends VectorBuilder {
        private long[] low;
        private long @Nullable [] high;

        public Builder(DataType type, int expectedSize) {
            super(type, expectedSize);
            low = new long[expectedSize];
        }

        public void append(long highWord, long lowWord) {
            ensureRoom(1);
            put(size++, highWord, lowWord);
        }

        public void append(BigInteger unscaled) {
            append(unscaled.shiftRight(Long.SIZE).longValueExact(), unscaled.longValue());
        }

        private void put(int row, long highWord, long lowWord) {
            if (high == null && highWord != lowWord >> 63) {
                high = new long[low.length];
                for (int i = 0; i < row; i++) {
                    high[i] = low[i] >> 63;
                }
            }
            low[row] = lowWord;
            if (high != null) {
                high[row] = highWord;
            }
        }

        @Override
        public WideDecimalVector build() {
            return new WideDecimalVector(type, size, low, high, validity());
        }

        @Override
        void resize(int newCapacity) {
            low = Arrays.copyOf(low, newCapacity);
            high = high == null ? null : Arrays.copyOf(high, newCapacity);
        }

        @Override
        void putRange(Vector source, int from, int count) {
            WideDecimalVector decimals = (WideDecimalVector) source;
            for (int i = 0; i < count; i++) {
                put(size + i, decimals.high(from + i), decimals.low[from + i]);
            }
        }

        @Override
        void appendFlatRow(Vector source, int row) {
            WideDecimalVector decimals = (WideDecimalVector) source;
            append(decimals.high(row), decimals.low[row]);
        }

        @Override
        void appendBoxed(Object value) {
            append(((BigDecimal) value).setScale(type.scale()).unscaledValue());
        }
    }
}
