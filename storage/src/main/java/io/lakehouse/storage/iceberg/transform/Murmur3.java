package io.lakehouse.storage.iceberg.transform;

/** The 32-bit x86 variant of MurmurHash3, with the seed 0. */
final class Murmur3 {
    private Murmur3() {}

    /** The hash of the value's eight bytes, little-endian. */
    static int hash(long value) {
        return finish(mixBlock(mixBlock(0, (int) value), (int) (value >>> Integer.SIZE)), Long.BYTES);
    }

    static int hash(byte[] data, int from, int length) {
        int state = 0;
        int blocksEnd = from + length - length % Integer.BYTES;
        for (int at = from; at < blocksEnd; at += Integer.BYTES) {
            state = mixBlock(state, littleEndian(data, at, Integer.BYTES));
        }
        return finish(state ^ scramble(littleEndian(data, blocksEnd, length % Integer.BYTES)), length);
    }

    private static int littleEndian(byte[] data, int from, int length) {
        int word = 0;
        for (int i = 0; i < length; i++) {
            word |= Byte.toUnsignedInt(data[from + i]) << (i * Byte.SIZE);
        }
        return word;
    }

    private static int scramble(int block) {
        return Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
    }

    private static int mixBlock(int state, int block) {
        return Integer.rotateLeft(state ^ scramble(block), 13) * 5 + 0xE6546B64;
    }

    private static int finish(int state, int length) {
        int hash = state ^ length;
        hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
        hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
        return hash ^ (hash >>> 16);
    }
}
