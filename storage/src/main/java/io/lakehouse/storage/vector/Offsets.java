package io.lakehouse.storage.vector;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** The offset arrays that byte strings and lists share. */
final class Offsets {
    private Offsets() {}

    /** Offsets from 0 for the chosen rows laid end to end. */
    static int[] gather(int[] offsets, int[] rows, int count) {
        int[] result = new int[count + 1];
        long end = 0;
        for (int i = 0; i < count; i++) {
            end += offsets[rows[i] + 1] - offsets[rows[i]];
            result[i + 1] = (int) end;
        }
        if (end > VectorBuilder.MAX_ARRAY_LENGTH) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "One batch of a column would pass 2 GB");
        }
        return result;
    }

    /** Continues {@code target} after its first {@code targetSize} rows with the lengths of a range of rows. */
    static void append(int[] source, int from, int count, int[] target, int targetSize) {
        int shift = target[targetSize] - source[from];
        for (int i = 1; i <= count; i++) {
            target[targetSize + i] = source[from + i] + shift;
        }
    }
}
