package io.lakehouse.storage.filter;

import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Optional;

/**
 * Tests whether numbers lie inside, or else outside, an inclusive range of {@link NumberKeys}. The loops always store
 * the row and then advance by 0 or 1, so their speed does not depend on how many rows pass.
 */
final class NumberRange implements ValueMatcher {
    private static final NumberRange NOTHING = new NumberRange(Long.MIN_VALUE, Long.MAX_VALUE, 0);

    private final long low;
    private final long high;

    /** 1 if the values inside pass, 0 if those outside do. */
    private final int inside;

    private NumberRange(long low, long high, int inside) {
        this.low = low;
        this.high = high;
        this.inside = inside;
    }

    static NumberRange of(Filter.Comparison comparison) {
        return of(comparison.operator(), NumberKeys.of(comparison.field().type(), comparison.value()));
    }

    static NumberRange of(Filter.Operator operator, long key) {
        return switch (operator) {
            case EQUAL -> between(key, key);
            case NOT_EQUAL -> new NumberRange(key, key, 0);
            case LESS -> key == Long.MIN_VALUE ? NOTHING : between(Long.MIN_VALUE, key - 1);
            case LESS_OR_EQUAL -> between(Long.MIN_VALUE, key);
            case GREATER -> key == Long.MAX_VALUE ? NOTHING : between(key + 1, Long.MAX_VALUE);
            case GREATER_OR_EQUAL -> between(key, Long.MAX_VALUE);
        };
    }

    private static NumberRange between(long low, long high) {
        return low > high ? NOTHING : new NumberRange(low, high, 1);
    }

    Optional<NumberRange> intersect(NumberRange other) {
        if (inside == 0 || other.inside == 0) {
            return Optional.empty();
        }
        return Optional.of(between(Math.max(low, other.low), Math.min(high, other.high)));
    }

    @Override
    public int select(Vector flat, int[] rows, int count, int[] selected) {
        boolean dense = count == flat.size();
        if (flat instanceof IntVector ints) {
            return dense ? selectAll(ints.values(), count, selected) : select(ints.values(), rows, count, selected);
        }
        if (flat instanceof LongVector longs) {
            return dense ? selectAll(longs.values(), count, selected) : select(longs.values(), rows, count, selected);
        }
        double[] values = ((DoubleVector) flat).values();
        int passed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[passed] = row;
            passed += passes(NumberKeys.of(values[row]));
        }
        return passed;
    }

    private int selectAll(int[] values, int count, int[] selected) {
        long from = clampNearInt(low);
        long to = clampNearInt(high);
        int passed = 0;
        for (int row = 0; row < count; row++) {
            selected[passed] = row;
            passed += (int) (((values[row] - from) | (to - values[row])) >>> 63) ^ inside;
        }
        return passed;
    }

    private int select(int[] values, int[] rows, int count, int[] selected) {
        long from = clampNearInt(low);
        long to = clampNearInt(high);
        int passed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[passed] = row;
            passed += (int) (((values[row] - from) | (to - values[row])) >>> 63) ^ inside;
        }
        return passed;
    }

    private int selectAll(long[] values, int count, int[] selected) {
        int passed = 0;
        for (int row = 0; row < count; row++) {
            selected[passed] = row;
            passed += passes(values[row]);
        }
        return passed;
    }

    int select(long[] values, int[] rows, int count, int[] selected) {
        int passed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[passed] = row;
            passed += passes(values[row]);
        }
        return passed;
    }

    /** A key is outside if subtracting its offset from the span, both unsigned, borrows. */
    private int passes(long key) {
        long span = high - low;
        long offset = key - low;
        long borrow = (~span & offset) | (~(span ^ offset) & (span - offset));
        return (int) (borrow >>> 63) ^ inside;
    }

    /** A bound that means the same for every int, and from which an int can be subtracted without overflow. */
    private static long clampNearInt(long bound) {
        return Math.max(Integer.MIN_VALUE - 1L, Math.min(Integer.MAX_VALUE + 1L, bound));
    }
}
