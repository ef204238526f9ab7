package io.lakehouse.storage.orc.stream;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import java.util.Arrays;

/** Integers in either version of ORC's run-length encoding, decoded one run at a time. */
public final class IntegerRuns {
    private static final int MAX_RUN = 512;

    /** The bit widths that the five-bit codes stand for. */
    private static final int[] WIDTHS = {
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48,
        56, 64
    };

    private static final int SHORT_REPEAT = 0;
    private static final int DIRECT = 1;
    private static final int PATCHED_BASE = 2;
    private static final int THREE_BITS = 0b111;
    private static final int FIVE_BITS = 0b11111;

    private final OrcStream input;
    private final Version version;
    private final boolean signed;
    private final long[] run = new long[MAX_RUN];
    private int position;
    private int length;

    /** Chosen by a column's encoding. */
    public enum Version {
        FIRST,
        SECOND
    }

    private IntegerRuns(OrcStream input, Version version, boolean signed) {
        this.input = input;
        this.version = version;
        this.signed = signed;
    }

    public static IntegerRuns signed(OrcStream input, Version version) {
        return new IntegerRuns(input, version, true);
    }

    public static IntegerRuns unsigned(OrcStream input, Version version) {
        return new IntegerRuns(input, version, false);
    }

    public long[] read(int count) {
        long[] values = new long[count];
        for (int done = 0; done < count; ) {
            if (position == length) {
                position = 0;
                length = version == Version.FIRST ? readFirstVersionRun() : readSecondVersionRun();
            }
            int step = Math.min(count - done, length - position);
            System.arraycopy(run, position, values, done, step);
            position += step;
            done += step;
        }
        return values;
    }

    /** As {@link ByteRuns}, but a repeat has a one-byte step before its first value. */
    private int readFirstVersionRun() {
        byte header = (byte) input.readUnsignedByte();
        if (header >= 0) {
            byte step = (byte) input.readUnsignedByte();
            return fillSeries(unfold(input.readVarLong()), step, header + ByteRuns.MIN_REPEATS);
        }
        for (int i = 0; i < -header; i++) {
            run[i] = unfold(input.readVarLong());
        }
        return -header;
    }

    /** Two bits of kind; then, for all but a short repeat, five of width and nine of length. */
    private int readSecondVersionRun() {
        int header = input.readUnsignedByte();
        int kind = header >>> 6;
        if (kind == SHORT_REPEAT) {
            long value = readBigEndian(((header >>> 3) & THREE_BITS) + 1);
            return fillSeries(unfold(value), 0, (header & THREE_BITS) + ByteRuns.MIN_REPEATS);
        }
        int widthCode = (header >>> 1) & FIVE_BITS;
        int count = ((header & 1) << Byte.SIZE | input.readUnsignedByte()) + 1;
        switch (kind) {
            case DIRECT -> readDirect(WIDTHS[widthCode], count);
            case PATCHED_BASE -> readPatched(WIDTHS[widthCode], count);
            default -> readDeltas(widthCode == 0 ? 0 : WIDTHS[widthCode], count);
        }
        return count;
    }

    private void readDirect(int width, int count) {
        unpack(run, 0, count, width);
        for (int i = 0; i < count; i++) {
            run[i] = unfold(run[i]);
        }
    }

    /** A base with a sign bit, narrow distances from it, and a list of gaps and high bits for the few wide ones. */
    private void readPatched(int width, int count) {
        int third = input.readUnsignedByte();
        int fourth = input.readUnsignedByte();
        int baseBytes = (third >>> 5) + 1;
        int patchWidth = WIDTHS[third & FIVE_BITS];
        int entryWidth = patchWidth + (fourth >>> 5) + 1;
        Damage.check(entryWidth <= Long.SIZE, "a patch is wider than 64 bits");
        long magnitude = readBigEndian(baseBytes);
        long signBit = 1L << (baseBytes * Byte.SIZE - 1);
        long base = (magnitude & signBit) == 0 ? magnitude : -(magnitude & ~signBit);
        unpack(run, 0, count, width);

        long[] patches = new long[fourth & FIVE_BITS];
        int found = Arrays.binarySearch(WIDTHS, entryWidth);
        unpack(patches, 0, patches.length, WIDTHS[found >= 0 ? found : -found - 1]);
        long index = 0;
        for (long patch : patches) {
            index += patch >>> patchWidth;
            Damage.check(index < count, "a patch lies outside its run");
            run[(int) index] |= (patch & ((1L << patchWidth) - 1)) << width;
        }
        for (int i = 0; i < count; i++) {
            run[i] += base;
        }
    }

    /** The first value and the first step; with a width, the sizes of further steps in the same direction. */
    private void readDeltas(int width, int count) {
        long first = unfold(input.readVarLong());
        long step = ByteReader.decodeZigZag(input.readVarLong());
        fillSeries(first, step, width == 0 ? count : 2);
        if (width > 0) {
            unpack(run, 2, count, width);
            for (int i = 2; i < count; i++) {
                run[i] = step < 0 ? run[i - 1] - run[i] : run[i - 1] + run[i];
            }
        }
    }

    private int fillSeries(long first, long step, int count) {
        for (int i = 0; i < count; i++) {
            run[i] = first + i * step;
        }
        return count;
    }

    private long unfold(long stored) {
        return signed ? ByteReader.decodeZigZag(stored) : stored;
    }

    private long readBigEndian(int bytes) {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value = value << Byte.SIZE | input.readUnsignedByte();
        }
        return value;
    }

    /** Big-endian bit packing. Every width above 32 is whole bytes, so the pending bits always fit a word. */
    private void unpack(long[] target, int from, int to, int width) {
        long mask = -1L >>> (Long.SIZE - width);
        long pending = 0;
        int pendingBits = 0;
        for (int i = from; i < to; i++) {
            for (; pendingBits < width; pendingBits += Byte.SIZE) {
                pending = pending << Byte.SIZE | input.readUnsignedByte();
            }
            pendingBits -= width;
            target[i] = (pending >>> pendingBits) & mask;
        }
    }
}
