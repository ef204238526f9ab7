package io.lakehouse.storage.key;

import io.lakehouse.storage.bytes.LittleEndian;

/** The steps of 64-bit hashing for tables in memory. The results are not stable, and must not be stored. */
public final class Hashes {
    /** 2^64 divided by the golden ratio. */
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private static final long SCRAMBLE = 0xD6E8FEB86659FD93L;

    private Hashes() {}

    /** Spreads every bit of a word over all the bits of the result. No two words give the same. */
    public static long mix(long word) {
        long mixed = (word ^ (word >>> 32)) * SCRAMBLE;
        mixed = (mixed ^ (mixed >>> 32)) * SCRAMBLE;
        return mixed ^ (mixed >>> 32);
    }

    public static long combine(long hash, long word) {
        return mix((hash + 1) * GOLDEN + word);
    }

    /** A cheaper step than {@link #combine}, whose final result still has to be mixed. */
    public static long fold(long hash, long word) {
        long product = (hash ^ word) * GOLDEN;
        return product ^ (product >>> 29);
    }

    public static long ofBytes(byte[] data, int from, int to) {
        long hash = (long) to - from;
        int position = from;
        for (; position + Long.BYTES <= to; position += Long.BYTES) {
            hash = fold(hash, LittleEndian.getLong(data, position));
        }
        long tail = 0;
        if (position + Long.BYTES <= data.length) {
            tail = LittleEndian.getLong(data, position) & ((1L << (Byte.SIZE * (to - position))) - 1);
        } else {
            for (int i = to - 1; i >= position; i--) {
                tail = tail << Byte.SIZE | Byte.toUnsignedLong(data[i]);
            }
        }
        return mix(hash * GOLDEN + tail);
    }
}
