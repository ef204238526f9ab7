package io.lakehouse.storage.filter;

import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** IN and NOT IN on numbers: a sparse hash table of {@link NumberKeys}, so that most probes touch one slot. */
final class NumberSet implements ValueMatcher {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;
    private static final int MIN_SLOTS = 1024;
    private static final int SLOTS_PER_KEY = 8;

    private final long[] keys;
    private final boolean[] used;
    private final int shift;
    private final int flip;

    NumberSet(Filter.Predicate predicate) {
        List<Object> values = predicate instanceof Filter.In in ? in.values() : ((Filter.NotIn) predicate).values();
        int slots = Integer.highestOneBit(Math.max(MIN_SLOTS, SLOTS_PER_KEY * values.size()));
        keys = new long[slots];
        used = new boolean[slots];
        shift = Long.SIZE - Integer.numberOfTrailingZeros(slots);
        flip = predicate instanceof Filter.In ? 0 : 1;
        for (Object value : values) {
            long key = NumberKeys.of(predicate.field().type(), value);
            int slot = slotOf(key);
            keys[slot] = key;
            used[slot] = true;
        }
    }

    @Override
    public int select(Vector flat, int[] rows, int count, int[] selected) {
        int passed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[passed] = row;
            passed += (used[slotOf(key(flat, row))] ? 1 : 0) ^ flip;
        }
        return passed;
    }

    private static long key(Vector flat, int row) {
        if (flat instanceof LongVector longs) {
            return longs.values()[row];
        }
        return flat instanceof IntVector ints ? ints.values()[row] : NumberKeys.of(((DoubleVector) flat).values()[row]);
    }

    private int slotOf(long key) {
        int slot = (int) ((key * GOLDEN_RATIO) >>> shift);
        while (used[slot] && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }
}
