package io.lakehouse.storage.bytes;

/** Fills an array with byte strings, most of which are so short that a call to copy one costs more than the copy. */
public final class ByteStrings {
    private static final int SHORT_LENGTH = 2 * Long.BYTES;

    private ByteStrings() {}

    /** As {@code System.arraycopy} between two arrays, but may spoil what follows in the target: fill it in order. */
    public static void append(byte[] source, int from, byte[] target, int to, int length) {
        if (length <= SHORT_LENGTH && from <= source.length - SHORT_LENGTH && to <= target.length - SHORT_LENGTH) {
            LittleEndian.putLong(target, to, LittleEndian.getLong(source, from));
            LittleEndian.putLong(target, to + Long.BYTES, LittleEndian.getLong(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }
}
