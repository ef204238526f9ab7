package io.lakehouse.storage.sort;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A stable merge sort of byte strings, which looks at the strings only where their first eight bytes tie. */
final class KeyOrder {
    private final BytesVector keys;

    /** Whether keys with the same prefix are equal, because all have one length that the prefix covers. */
    private final boolean prefixesDecide;

    private int[] rows;
    private long[] prefixes;
    private int[] mergedRows;
    private long[] mergedPrefixes;

    private KeyOrder(BytesVector keys) {
        this.keys = keys;
        rows = Rows.range(0, keys.size());
        prefixes = new long[keys.size()];
        Arrays.setAll(prefixes, row -> prefix(keys, row));
        prefixesDecide = IntStream.range(0, keys.size())
                .allMatch(row -> keys.length(row) == keys.length(0) && keys.length(row) <= Long.BYTES);
        mergedRows = new int[keys.size()];
        mergedPrefixes = new long[keys.size()];
    }

    /** The row numbers in ascending order of their keys. */
    static int[] of(BytesVector keys) {
        KeyOrder order = new KeyOrder(keys);
        for (int width = 1; width < keys.size(); width *= 2) {
            order.mergeRuns(width);
        }
        return order.rows;
    }

    /** A key's first eight bytes, as a signed number that orders as they do. */
    static long prefix(BytesVector keys, int row) {
        long prefix = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            int next = i < keys.length(row) ? Byte.toUnsignedInt(keys.data()[keys.offsets()[row] + i]) : 0;
            prefix = prefix << Byte.SIZE | next;
        }
        return prefix ^ Long.MIN_VALUE;
    }

    private void mergeRuns(int width) {
        for (int from = 0; from < rows.length; from += 2 * width) {
            merge(from, Math.min(rows.length, from + width), Math.min(rows.length, from + 2 * width));
        }
        int[] oldRows = rows;
        long[] oldPrefixes = prefixes;
        rows = mergedRows;
        prefixes = mergedPrefixes;
        mergedRows = oldRows;
        mergedPrefixes = oldPrefixes;
    }

    private void merge(int from, int middle, int to) {
        int left = from;
        int right = middle;
        for (int target = from; target < to; target++) {
            int source = right == to || (left < middle && !isAfter(left, right)) ? left++ : right++;
            mergedRows[target] = rows[source];
            mergedPrefixes[target] = prefixes[source];
        }
    }

    private boolean isAfter(int left, int right) {
        if (prefixesDecide || prefixes[left] != prefixes[right]) {
            return prefixes[left] > prefixes[right];
        }
        return KeyEncoder.compare(keys, rows[left], keys, rows[right]) > 0;
    }
}
