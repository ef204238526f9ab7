package io.lakehouse.storage.key;

import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Rows;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * A stable radix sort of the rows that {@link KeyEncoder} gives. It works on eight bytes of each key at a time, kept
 * beside the row numbers, and splits a range on the highest bits in which its keys differ.
 */
public final class KeySorter {
    private static final int INSERTION_SORT_ROWS = 24;
    private static final int MAX_DIGIT_BITS = 11;
    private static final int ROWS_BETWEEN_CHECKS = 1 << 16;

    private final BytesVector keys;
    private final int[] rows;
    private final long[] prefixes;
    private final int[] spareRows;
    private final long[] sparePrefixes;
    private final int[] ends = new int[1 << MAX_DIGIT_BITS];
    private final Deque<Range> unsorted = new ArrayDeque<>();

    /** Rows whose keys agree before {@code depth}, and whose prefixes were loaded from there. */
    private record Range(int from, int to, int depth) {}

    private KeySorter(BytesVector keys) {
        this.keys = keys;
        rows = Rows.range(0, keys.size());
        prefixes = new long[rows.length];
        spareRows = new int[rows.length];
        sparePrefixes = new long[rows.length];
    }

    /** The row numbers in the order of their keys. */
    public static int[] sort(BytesVector keys) {
        return sort(keys, () -> {});
    }

    /**
     * As {@link #sort(BytesVector)}, for keys of any number.
     *
     * @param cancellation is run now and then, and throws if the work should stop
     */
    public static int[] sort(BytesVector keys, Runnable cancellation) {
        KeySorter sorter = new KeySorter(keys);
        sorter.load(0, keys.size(), 0);
        long rowsSinceCheck = 0;
        while (!sorter.unsorted.isEmpty()) {
            Range range = sorter.unsorted.pop();
            rowsSinceCheck += range.to() - range.from();
            if (rowsSinceCheck >= ROWS_BETWEEN_CHECKS) {
                cancellation.run();
                rowsSinceCheck = 0;
            }
            sorter.split(range);
        }
        return sorter.rows;
    }

    private void load(int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            prefixes[i] = KeyEncoder.prefix(keys, rows[i], depth);
        }
        schedule(from, to, depth);
    }

    private void schedule(int from, int to, int depth) {
        if (to - from > INSERTION_SORT_ROWS) {
            unsorted.push(new Range(from, to, depth));
        } else {
            insertionSort(from, to);
        }
    }

    private void split(Range range) {
        int from = range.from();
        int to = range.to();
        long differences = 0;
        for (int i = from + 1; i < to; i++) {
            differences |= prefixes[i] ^ prefixes[from];
        }
        if (differences == 0) {
            // No key is a prefix of another, so if one has ended they are all equal.
            if (keys.length(rows[from]) > range.depth() + Long.BYTES) {
                load(from, to, range.depth() + Long.BYTES);
            }
            return;
        }
        int digitBits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differences) - digitBits);
        distribute(from, to, shift, (1 << digitBits) - 1);
        int start = from;
        for (int digit = 0; digit < 1 << digitBits; digit++) {
            schedule(start, ends[digit], range.depth());
            start = ends[digit];
        }
    }

    /** Orders a range by one digit, and leaves the end of each digit's rows in {@link #ends}. */
    private void distribute(int from, int to, int shift, int mask) {
        Arrays.fill(ends, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            ends[(int) (prefixes[i] >>> shift) & mask]++;
        }
        int start = from;
        for (int digit = 0; digit <= mask; digit++) {
            int count = ends[digit];
            ends[digit] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            int target = ends[(int) (prefixes[i] >>> shift) & mask]++;
            sparePrefixes[target] = prefixes[i];
            spareRows[target] = rows[i];
        }
        System.arraycopy(sparePrefixes, from, prefixes, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long prefix = prefixes[i];
            int row = rows[i];
            int target = i;
            while (target > from && precedes(prefix, row, target - 1)) {
                prefixes[target] = prefixes[target - 1];
                rows[target] = rows[target - 1];
                target--;
            }
            prefixes[target] = prefix;
            rows[target] = row;
        }
    }

    private boolean precedes(long prefix, int row, int index) {
        if (prefix != prefixes[index]) {
            return Long.compareUnsigned(prefix, prefixes[index]) < 0;
        }
        return KeyEncoder.compare(keys, row, keys, rows[index]) < 0;
    }
}
