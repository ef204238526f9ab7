package io.lakehouse.storage.orc.stream;

import io.lakehouse.storage.vector.Bits;

/** Bytes in runs: a header below 128 is three less than the repeats of one byte, and any other counts literals. */
public final class ByteRuns {
    static final int MIN_REPEATS = 3;

    private final OrcStream input;
    private int runLeft;
    private boolean repeating;
    private int repeated;

    private int bits;
    private int bitsLeft;

    public ByteRuns(OrcStream input) {
        this.input = input;
    }

    public byte next() {
        if (runLeft == 0) {
            byte header = (byte) input.readUnsignedByte();
            repeating = header >= 0;
            runLeft = repeating ? header + MIN_REPEATS : -header;
            repeated = repeating ? input.readUnsignedByte() : 0;
        }
        runLeft--;
        return (byte) (repeating ? repeated : input.readUnsignedByte());
    }

    /** For a stream of booleans, which fill each byte from its top bit. */
    public long[] readBits(int count) {
        long[] bitmap = Bits.allClear(count);
        for (int i = 0; i < count; i++) {
            if (bitsLeft == 0) {
                bits = next();
                bitsLeft = Byte.SIZE;
            }
            bitsLeft--;
            bitmap[i >>> 6] |= ((bits >> bitsLeft) & 1L) << i;
        }
        return bitmap;
    }
}
