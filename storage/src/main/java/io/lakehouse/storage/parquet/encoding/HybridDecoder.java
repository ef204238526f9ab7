package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.ReusableBuffer;
import io.lakehouse.storage.vector.Bits;
import java.util.Arrays;

/**
 * Decodes the hybrid of repeated and bit-packed runs that holds levels, dictionary codes and booleans. Each run has a
 * variable-length header: twice its length for a repeated value, or twice its groups of eight plus one.
 */
public final class HybridDecoder {
    private final ByteReader input;
    private final byte[] data;
    private final int width;

    private int runLeft;
    private boolean packed;
    private int repeatedValue;
    private int packedStart;
    private int packedIndex;

    public HybridDecoder(ByteReader input, int width) {
        Damage.check(width <= Integer.SIZE, "a bit width is above 32");
        this.input = input;
        this.data = input.array();
        this.width = width;
    }

    /** The bits needed for every number up to this one. */
    public static int widthOf(int largest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
    }

    /** Reads levels in the deprecated BIT_PACKED encoding, which has no runs and starts at each byte's top bit. */
    public static HybridDecoder ofLegacyLevels(ByteReader page, int width, int count) {
        long bitCount = (long) count * width;
        int start = page.take((bitCount + 7) / Byte.SIZE);
        int[] levels = new int[count];
        for (long bit = 0; bit < bitCount; bit++) {
            int index = (int) (bit / width);
            levels[index] = levels[index] << 1 | (page.array()[start + (int) (bit >>> 3)] >> (7 - (bit & 7)) & 1);
        }
        ByteWriter runs = new ByteWriter(count);
        HybridEncoder.encode(levels, 0, count, width, runs);
        int length = runs.size();
        runs.extend(ReusableBuffer.SLACK);
        return new HybridDecoder(new ByteReader(runs.array(), 0, length), width);
    }

    /** Whether the next {@code count} values are known to be {@code value}, without decoding them. */
    public boolean nextAreAll(int value, int count) {
        return count == 0 || (available(count) == count && !packed && repeatedValue == value);
    }

    public void read(int[] target, int offset, int count) {
        for (int done = 0; done < count; ) {
            int step = available(count - done);
            if (packed) {
                BitPacking.unpack(data, packedStart, width, packedIndex, target, offset + done, step);
            } else {
                Arrays.fill(target, offset + done, offset + done + step, repeatedValue);
            }
            done += advance(step);
        }
    }

    /** Moves past {@code count} values, and keeps only those at the first {@code selected} ascending positions. */
    public void readSelected(int count, int[] positions, int selected, int[] target, int offset) {
        int next = 0;
        for (int done = 0; done < count; ) {
            int step = available(count - done);
            int end = done + step;
            int shift = packedIndex - done;
            if (packed) {
                for (; next < selected && positions[next] < end; next++) {
                    target[offset + next] = BitPacking.get(data, packedStart, width, positions[next] + shift);
                }
            } else {
                for (; next < selected && positions[next] < end; next++) {
                    target[offset + next] = repeatedValue;
                }
            }
            done += advance(step);
        }
    }

    /** Reads one-bit values into a clear part of a bitmap, and returns how many are set. */
    public int readBits(long[] target, int offset, int count) {
        int set = 0;
        for (int done = 0; done < count; ) {
            int step = available(count - done);
            if (packed) {
                set += BitPacking.copyBits(data, packedStart, packedIndex, target, offset + done, step);
            } else if (repeatedValue != 0) {
                Bits.setRange(target, offset + done, offset + done + step);
                set += step;
            }
            done += advance(step);
        }
        return set;
    }

    public void skip(int count) {
        for (int done = 0; done < count; ) {
            done += advance(available(count - done));
        }
    }

    private int advance(int count) {
        runLeft -= count;
        packedIndex += count;
        return count;
    }

    /** How many of the wanted values the present run holds; at least one. */
    private int available(int wanted) {
        while (runLeft == 0) {
            startRun();
        }
        return Math.min(wanted, runLeft);
    }

    private void startRun() {
        long header = input.readVarLong();
        Damage.check(header >>> Integer.SIZE == 0, "a run is too long");
        long length = header >>> 1;
        packed = (header & 1) != 0 && width > 0;
        packedIndex = 0;
        if (packed) {
            // Some writers leave out the padding of the last run.
            long bytes = Math.min(length * width, input.remaining());
            packedStart = input.take(bytes);
            length = bytes * Byte.SIZE / width;
        } else {
            length *= (header & 1) == 0 ? 1 : BitPacking.GROUP;
            repeatedValue = 0;
            for (int shift = 0; shift < width; shift += Byte.SIZE) {
                repeatedValue |= input.readUnsignedByte() << shift;
            }
        }
        runLeft = (int) Math.min(length, Integer.MAX_VALUE);
    }
}
