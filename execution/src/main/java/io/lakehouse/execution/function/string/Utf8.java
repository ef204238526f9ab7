package io.lakehouse.execution.function.string;

import io.lakehouse.storage.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches and counts in ranges of UTF-8 bytes. Bytes that are not valid UTF-8 never cause a read out of range. */
final class Utf8 {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** A longer needle that nearly matches everywhere would make the plain search quadratic. */
    private static final int SHORT_NEEDLE_BYTES = 256;

    private Utf8() {}

    static boolean isAscii(byte[] data, int from, int to) {
        long seen = 0;
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            seen |= (long) WORDS.get(data, i);
        }
        for (; i < to; i++) {
            seen |= data[i];
        }
        return (seen & HIGH_BITS) == 0;
    }

    static boolean isAscii(BytesVector strings) {
        return isAscii(strings.data(), strings.offsets()[0], strings.offsets()[strings.size()]);
    }

    static int countCharacters(byte[] data, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += isContinuation(data[i]) ? 0 : 1;
        }
        return count;
    }

    /** The position {@code count} characters after {@code from}, or {@code to} if there are fewer. */
    static int skip(byte[] data, int from, int to, long count) {
        int position = from;
        for (long i = 0; i < count && position < to; i++) {
            do {
                position++;
            } while (position < to && isContinuation(data[position]));
        }
        return position;
    }

    /** The position {@code count} characters before {@code to}, or -1 if there are fewer. */
    static int skipBack(byte[] data, int from, int to, long count) {
        int position = to;
        for (long i = 0; i < count; i++) {
            if (position == from) {
                return -1;
            }
            do {
                position--;
            } while (position > from && isContinuation(data[position]));
        }
        return position;
    }

    static boolean startsWith(byte[] data, int from, int to, byte[] prefix) {
        return to - from >= prefix.length && Arrays.equals(data, from, from + prefix.length, prefix, 0, prefix.length);
    }

    /** The first position of {@code needle} within the range, or -1. */
    static int indexOf(byte[] data, int from, int to, byte[] needle) {
        if (needle.length == 0) {
            return from;
        }
        if (needle.length > SHORT_NEEDLE_BYTES) {
            return to - from < needle.length ? -1 : indexOfLong(data, from, to, needle);
        }
        int last = needle.length - 1;
        long firstBytes = Byte.toUnsignedLong(needle[0]) * LOW_BITS;
        long lastBytes = Byte.toUnsignedLong(needle[last]) * LOW_BITS;
        // Eight positions at a time are tested for the needle's first and last byte. A word may reach into the next
        // row, but a match there is refused by its length.
        int wordLimit = Math.min(to - last, data.length - last - Long.BYTES + 1);
        int position = from;
        for (; position < wordLimit; position += Long.BYTES) {
            long differences = ((long) WORDS.get(data, position) ^ firstBytes)
                    | ((long) WORDS.get(data, position + last) ^ lastBytes);
            long candidates = (differences - LOW_BITS) & ~differences & HIGH_BITS;
            for (; candidates != 0; candidates &= candidates - 1) {
                int candidate = position + Long.numberOfTrailingZeros(candidates) / Byte.SIZE;
                if (startsWith(data, candidate, to, needle)) {
                    return candidate;
                }
            }
        }
        for (; position < to - last; position++) {
            if (data[position] == needle[0] && startsWith(data, position, to, needle)) {
                return position;
            }
        }
        return -1;
    }

    /** The search of Knuth, Morris and Pratt. */
    private static int indexOfLong(byte[] data, int from, int to, byte[] needle) {
        int[] borders = new int[needle.length];
        for (int i = 1; i < needle.length; i++) {
            borders[i] = extendMatch(needle, borders, borders[i - 1], needle[i]);
        }
        int matched = 0;
        for (int position = from; position < to; position++) {
            matched = extendMatch(needle, borders, matched, data[position]);
            if (matched == needle.length) {
                return position + 1 - matched;
            }
        }
        return -1;
    }

    private static int extendMatch(byte[] needle, int[] borders, int matched, byte next) {
        int length = matched;
        while (length > 0 && needle[length] != next) {
            length = borders[length - 1];
        }
        return needle[length] == next ? length + 1 : 0;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
