package io.lakehouse.storage.filter;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Comparisons, lists and prefixes on strings and binaries, as unsigned bytes. */
final class BytesMatcher implements ValueMatcher {
    private final Filter.Operator operator;
    private final byte[][] operands;

    /** How much of each value is compared. */
    private final int comparedLength;

    BytesMatcher(Filter.Predicate predicate) {
        SortedOperands sorted = SortedOperands.of(predicate);
        operator = sorted.operator();
        operands = sorted.values().stream()
                .map(BytesMatcher::toBytes)
                .sorted(Arrays::compareUnsigned)
                .toArray(byte[][]::new);
        boolean prefix = predicate instanceof Filter.StartsWith || predicate instanceof Filter.NotStartsWith;
        comparedLength = prefix ? operands[0].length : Integer.MAX_VALUE;
    }

    private static byte[] toBytes(Object value) {
        return value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : ((Bytes) value).array();
    }

    @Override
    public int select(Vector flat, int[] rows, int count, int[] selected) {
        byte[] data = ((BytesVector) flat).data();
        int[] offsets = ((BytesVector) flat).offsets();
        int passed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int start = offsets[row];
            int end = start + Math.min(offsets[row + 1] - start, comparedLength);
            selected[passed] = row;
            passed += operator.holds(search(data, start, end)) ? 1 : 0;
        }
        return passed;
    }

    private int search(byte[] data, int start, int end) {
        int order = 1;
        int from = 0;
        int to = operands.length;
        while (from < to && order != 0) {
            int middle = (from + to) >>> 1;
            order = Arrays.compareUnsigned(data, start, end, operands[middle], 0, operands[middle].length);
            if (order < 0) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return order;
    }
}
