package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteWriter;

/** Writes what {@link HybridDecoder} reads. */
public final class HybridEncoder {
    /** Shorter repeats stay packed: long runs decode faster, and the page's compression finds the repeats. */
    public static final int MIN_REPEATS = 4 * BitPacking.GROUP;

    private HybridEncoder() {}

    public static void encode(int[] values, int from, int to, int width, ByteWriter output) {
        int packedFrom = from;
        int position = from;
        while (position < to) {
            int end = position + 1;
            while (end < to && values[end] == values[position]) {
                end++;
            }
            if (end - position >= MIN_REPEATS || (end == to && position == packedFrom)) {
                writePacked(values, packedFrom, position, width, output);
                encodeRepeated(values[position], end - position, width, output);
                packedFrom = end;
                position = end;
            } else {
                // A packed run may only end after a whole group.
                position += BitPacking.GROUP;
            }
        }
        writePacked(values, packedFrom, to, width, output);
    }

    public static void encodeRepeated(int value, int count, int width, ByteWriter output) {
        output.writeVarLong((long) count << 1);
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
            output.write(value >>> shift);
        }
    }

    private static void writePacked(int[] values, int from, int to, int width, ByteWriter output) {
        if (from < to) {
            long groups = ((long) to - from + BitPacking.GROUP - 1) / BitPacking.GROUP;
            output.writeVarLong(groups << 1 | 1);
            BitPacking.pack(values, from, to, width, output);
        }
    }
}
