package io.lakehouse.storage.parquet.format;

import io.lakehouse.storage.bytes.LittleEndian;

/** The XXH64 hash with seed 0, which Bloom filters apply to the PLAIN bytes of a value. */
public final class XxHash64 {
    private static final long PRIME_1 = 0x9E3779B185EBCA87L;
    private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    private static final long PRIME_3 = 0x165667B19E3779F9L;
    private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
    private static final long PRIME_5 = 0x27D4EB2F165667C5L;
    private static final int STRIPE_BYTES = 4 * Long.BYTES;

    private XxHash64() {}

    public static long ofInt(int value) {
        return avalanche(addInt(PRIME_5 + Integer.BYTES, value));
    }

    public static long ofLong(long value) {
        return avalanche(addLong(PRIME_5 + Long.BYTES, value));
    }

    public static long of(byte[] data, int offset, int length) {
        int end = offset + length;
        int position = end - length % STRIPE_BYTES;
        long hash = (length >= STRIPE_BYTES ? stripes(data, offset, position) : PRIME_5) + length;
        for (; position + Long.BYTES <= end; position += Long.BYTES) {
            hash = addLong(hash, LittleEndian.getLong(data, position));
        }
        if (position + Integer.BYTES <= end) {
            hash = addInt(hash, LittleEndian.getInt(data, position));
            position += Integer.BYTES;
        }
        for (; position < end; position++) {
            hash = Long.rotateLeft(hash ^ ((data[position] & 0xFF) * PRIME_5), 11) * PRIME_1;
        }
        return avalanche(hash);
    }

    private static long stripes(byte[] data, int from, int to) {
        long first = PRIME_1;
        first += PRIME_2;
        long second = PRIME_2;
        long third = 0;
        long fourth = -PRIME_1;
        for (int position = from; position < to; position += STRIPE_BYTES) {
            first = round(first, LittleEndian.getLong(data, position));
            second = round(second, LittleEndian.getLong(data, position + Long.BYTES));
            third = round(third, LittleEndian.getLong(data, position + 2 * Long.BYTES));
            fourth = round(fourth, LittleEndian.getLong(data, position + 3 * Long.BYTES));
        }
        long hash = Long.rotateLeft(first, 1)
                + Long.rotateLeft(second, 7)
                + Long.rotateLeft(third, 12)
                + Long.rotateLeft(fourth, 18);
        return merge(merge(merge(merge(hash, first), second), third), fourth);
    }

    private static long round(long accumulator, long lane) {
        return Long.rotateLeft(accumulator + lane * PRIME_2, 31) * PRIME_1;
    }

    private static long merge(long hash, long accumulator) {
        return (hash ^ round(0, accumulator)) * PRIME_1 + PRIME_4;
    }

    private static long addLong(long hash, long lane) {
        return Long.rotateLeft(hash ^ round(0, lane), 27) * PRIME_1 + PRIME_4;
    }

    private static long addInt(long hash, int lane) {
        return Long.rotateLeft(hash ^ (Integer.toUnsignedLong(lane) * PRIME_1), 23) * PRIME_2 + PRIME_3;
    }

    private static long avalanche(long hash) {
        long mixed = (hash ^ (hash >>> 33)) * PRIME_2;
        mixed = (mixed ^ (mixed >>> 29)) * PRIME_3;
        return mixed ^ (mixed >>> 32);
    }
}
