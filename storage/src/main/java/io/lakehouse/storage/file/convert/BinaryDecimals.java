package io.lakehouse.storage.file.convert;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.math.BigInteger;

/** Decimals as big-endian two's complement numbers of any length, the form that Parquet and Avro share. */
public final class BinaryDecimals {
    private BinaryDecimals() {}

    /** From byte strings to the given decimal type. */
    public static Conversion decoder(DataType type) {
        return vector -> decode((BytesVector) vector, type);
    }

    private static Vector decode(BytesVector bytes, DataType type) {
        int size = bytes.size();
        byte[] data = bytes.data();
        int[] offsets = bytes.offsets();
        long[] lows = new long[size];
        long[] highs = null;
        for (int row = 0; row < size; row++) {
            int start = offsets[row];
            int end = offsets[row + 1];
            long sign = start < end ? data[start] >> 7 : 0;
            int lowStart = Math.max(start, end - Long.BYTES);
            int highStart = Math.max(start, lowStart - Long.BYTES);
            long low = word(sign, data, lowStart, end);
            long high = word(sign, data, highStart, lowStart);
            for (int i = start; i < highStart; i++) {
                Damage.check(data[i] == high >> 63, "a decimal has more than 128 bits");
            }
            if (highs == null && high != low >> 63) {
                highs = signs(lows, row);
            }
            lows[row] = low;
            if (highs != null) {
                highs[row] = high;
            }
        }
        if (type.layout() == Layout.WIDE_DECIMAL) {
            return new WideDecimalVector(type, size, lows, highs, bytes.validity());
        }
        Damage.check(highs == null, "a decimal has more digits than its type");
        return new LongVector(type, size, lows, bytes.validity());
    }

    /** One word of a number. Only its most significant word can have fewer than eight bytes, or none. */
    private static long word(long sign, byte[] data, int from, int to) {
        if (from < to && from + Long.BYTES <= data.length) {
            return Long.reverseBytes(LittleEndian.getLong(data, from)) >> (Long.SIZE - (to - from) * Byte.SIZE);
        }
        long word = sign;
        for (int i = from; i < to; i++) {
            word = word << Byte.SIZE | (data[i] & 0xFF);
        }
        return word;
    }

    private static long[] signs(long[] lows, int count) {
        long[] highs = new long[lows.length];
        for (int i = 0; i < count; i++) {
            highs[i] = lows[i] >> 63;
        }
        return highs;
    }

    /** The fewest bytes that hold every value of this many digits. */
    public static int width(int precision) {
        return BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1;
    }

    /** Writes the lowest {@code width} bytes of a 128-bit number. */
    public static void encode(long high, long low, byte[] target, int offset, int width) {
        for (int i = 0; i < width; i++) {
            long word = i < Long.BYTES ? low : high;
            target[offset + width - 1 - i] = (byte) (word >> (i % Long.BYTES * Byte.SIZE));
        }
    }
}
