package io.lakehouse.storage.filter;

import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comparisons and lists on decimals of more than 18 digits. */
final class WideDecimalMatcher implements ValueMatcher {
    private final Filter.Operator operator;
    private final long[] highs;
    private final long[] lows;

    /** The same test for vectors whose values all fit 64 bits, if it has that form. */
    private final @Nullable NumberRange narrow;

    WideDecimalMatcher(Filter.Predicate predicate) {
        SortedOperands operands = SortedOperands.of(predicate);
        int scale = predicate.field().type().scale();
        List<BigInteger> unscaled = operands.values().stream()
                .map(value -> ((BigDecimal) value).setScale(scale).unscaledValue())
                .toList();
        operator = operands.operator();
        highs = unscaled.stream()
                .mapToLong(value -> value.shiftRight(Long.SIZE).longValueExact())
                .toArray();
        lows = unscaled.stream().mapToLong(BigInteger::longValue).toArray();
        narrow = lows.length == 1 && highs[0] == lows[0] >> 63 ? NumberRange.of(operator, lows[0]) : null;
    }

    @Override
    public int select(Vector flat, int[] rows, int count, int[] selected) {
        WideDecimalVector decimals = (WideDecimalVector) flat;
        if (narrow != null && decimals.high() == null) {
            return narrow.select(decimals.low(), rows, count, selected);
        }
        int passed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[passed] = row;
            passed += operator.holds(search(decimals.high(row), decimals.low()[row])) ? 1 : 0;
        }
        return passed;
    }

    private int search(long high, long low) {
        int order = 1;
        int from = 0;
        int to = lows.length;
        while (from < to && order != 0) {
            int middle = (from + to) >>> 1;
            order = high == highs[middle] ? Long.compareUnsigned(low, lows[middle]) : Long.compare(high, highs[middle]);
            if (order < 0) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return order;
    }
}
