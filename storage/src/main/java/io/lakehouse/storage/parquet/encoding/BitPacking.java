package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.LittleEndian;
import java.util.Arrays;

/**
 * Numbers of a fixed width, packed from the lowest bit of each byte up. Readers load whole words, so their array must
 * reach {@link ReusableBuffer#SLACK} bytes past the last value.
 */
final class BitPacking {
    /** Eight values always end on a byte boundary. */
    static final int GROUP = 8;

    /** A load from the byte that holds a value's first bit gives at least this many of its bits. */
    private static final int BITS_PER_LOAD = 57;

    private BitPacking() {}

    /** One value of up to 32 bits. */
    static int get(byte[] data, int start, int width, int index) {
        long bit = (long) index * width;
        return (int) (LittleEndian.getLong(data, start + (int) (bit >>> 3)) >>> (bit & 7) & ((1L << width) - 1));
    }

    /** One value of up to 64 bits. */
    static long getLong(byte[] data, int start, int width, int index) {
        long bit = (long) index * width;
        int offset = start + (int) (bit >>> 3);
        int shift = (int) bit & 7;
        long word = LittleEndian.getLong(data, offset) >>> shift;
        if (width <= BITS_PER_LOAD) {
            return word & ((1L << width) - 1);
        }
        long rest = shift == 0 ? 0 : (long) data[offset + Long.BYTES] << (Long.SIZE - shift);
        return (word | rest) & (-1L >>> (Long.SIZE - width));
    }

    /** Unpacks {@code count} values of up to 32 bits, starting with the one at {@code index}. */
    static void unpack(byte[] data, int start, int width, int index, int[] target, int offset, int count) {
        int done = 0;
        for (; done < count && (index + done) % GROUP != 0; done++) {
            target[offset + done] = get(data, start, width, index + done);
        }
        int groups = (count - done) / GROUP;
        int position = start + (index + done) / GROUP * width;
        if (width <= Byte.SIZE) {
            unpackEightPerLoad(data, position, width, target, offset + done, groups);
            done += groups * GROUP;
        } else if (width <= Short.SIZE) {
            unpackFourPerLoad(data, position, width, target, offset + done, groups);
            done += groups * GROUP;
        }
        for (; done < count; done++) {
            target[offset + done] = get(data, start, width, index + done);
        }
    }

    private static void unpackEightPerLoad(byte[] data, int start, int width, int[] target, int offset, int groups) {
        int mask = (1 << width) - 1;
        int position = start;
        for (int i = offset, end = offset + groups * GROUP; i < end; i += GROUP) {
            long word = LittleEndian.getLong(data, position);
            position += width;
            target[i] = (int) word & mask;
            word >>>= width;
            target[i + 1] = (int) word & mask;
            word >>>= width;
            target[i + 2] = (int) word & mask;
            word >>>= width;
            target[i + 3] = (int) word & mask;
            word >>>= width;
            target[i + 4] = (int) word & mask;
            word >>>= width;
            target[i + 5] = (int) word & mask;
            word >>>= width;
            target[i + 6] = (int) word & mask;
            word >>>= width;
            target[i + 7] = (int) word & mask;
        }
    }

    /** The fifth value of a group starts on a byte boundary if the width is even, and four bits later if not. */
    private static void unpackFourPerLoad(byte[] data, int start, int width, int[] target, int offset, int groups) {
        int mask = (1 << width) - 1;
        int secondShift = (width & 1) * 4;
        int position = start;
        for (int i = offset, end = offset + groups * GROUP; i < end; i += GROUP) {
            long first = LittleEndian.getLong(data, position);
            long second = LittleEndian.getLong(data, position + (width >>> 1)) >>> secondShift;
            position += width;
            target[i] = (int) first & mask;
            first >>>= width;
            target[i + 1] = (int) first & mask;
            first >>>= width;
            target[i + 2] = (int) first & mask;
            first >>>= width;
            target[i + 3] = (int) first & mask;
            target[i + 4] = (int) second & mask;
            second >>>= width;
            target[i + 5] = (int) second & mask;
            second >>>= width;
            target[i + 6] = (int) second & mask;
            second >>>= width;
            target[i + 7] = (int) second & mask;
        }
    }

    /** Copies one-bit values into a clear part of a bitmap, and returns how many of them are set. */
    static int copyBits(byte[] data, int start, int index, long[] target, int offset, int count) {
        int set = 0;
        int done = 0;
        while (done < count) {
            int from = index + done;
            int to = offset + done;
            int step = Math.min(Math.min(count - done, BITS_PER_LOAD), Long.SIZE - (to & 63));
            long bits = LittleEndian.getLong(data, start + (from >>> 3)) >>> (from & 7) & ((1L << step) - 1);
            target[to >>> 6] |= bits << to;
            set += Long.bitCount(bits);
            done += step;
        }
        return set;
    }

    /** Appends values of up to 32 bits, with zeros to fill the last group. */
    static void pack(int[] values, int from, int to, int width, ByteWriter output) {
        int length = (to - from + GROUP - 1) / GROUP * width;
        int position = output.extend((long) length + Long.BYTES);
        int end = position + length;
        byte[] data = output.array();
        long pending = 0;
        int pendingBits = 0;
        for (int i = from; i < to; i++) {
            pending |= Integer.toUnsignedLong(values[i]) << pendingBits;
            pendingBits += width;
            if (pendingBits >= Integer.SIZE) {
                LittleEndian.putInt(data, position, (int) pending);
                position += Integer.BYTES;
                pending >>>= Integer.SIZE;
                pendingBits -= Integer.SIZE;
            }
        }
        Arrays.fill(data, position, end, (byte) 0);
        LittleEndian.putInt(data, position, (int) pending);
        output.truncate(end);
    }
}
