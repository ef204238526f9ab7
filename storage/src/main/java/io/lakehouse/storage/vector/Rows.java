package io.lakehouse.storage.vector;

/** Selections: arrays of row numbers, of which a separate count says how many are in use. */
public final class Rows {
    private Rows() {}

    /** A new array of {@code count} consecutive row numbers. */
    public static int[] range(int from, int count) {
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        return rows;
    }
}
