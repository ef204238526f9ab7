package io.lakehouse.execution.group;

import io.lakehouse.storage.key.Hashes;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A table for one column. While the keys are dense enough they index the slots directly; otherwise the slots are
 * probed linearly from a hash. The choice is made again whenever the slots are outgrown.
 */
final class SingleWordTable implements WordTable {
    private static final int MAX_DIRECT_SLOTS = 1 << 22;
    private static final int MAX_DIRECT_SLOTS_PER_KEY = 64;
    private static final int NO_GROUP = -1;

    private long[] keys = new long[0];
    private int size;
    private int nullGroup = NO_GROUP;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /** A group plus one, or 0 where free. */
    private int[] slots = new int[0];

    private boolean direct;
    /** The key of slot 0, when keys index the slots directly. */
    private long base;

    @Override
    public int size() {
        return size;
    }

    @Override
    public void assign(long[][] columns, Batch batch, int[] groups) {
        Vector column = batch.column(0);
        long[] words = columns[0];
        if (size + groups.length > keys.length) {
            keys = Arrays.copyOf(keys, Math.max(size + groups.length, 2 * size));
        }
        if (column.validity() == null) {
            assignRange(words, 0, groups.length, groups);
            return;
        }
        int from = 0;
        for (int row = 0; row < groups.length; row++) {
            if (column.isNull(row)) {
                assignRange(words, from, row, groups);
                nullGroup = nullGroup == NO_GROUP ? size++ : nullGroup;
                groups[row] = nullGroup;
                from = row + 1;
            }
        }
        assignRange(words, from, groups.length, groups);
    }

    private void assignRange(long[] words, int from, int to, int[] groups) {
        if (from == to) {
            return;
        }
        long low = min;
        long high = max;
        for (int row = from; row < to; row++) {
            low = Math.min(low, words[row]);
            high = Math.max(high, words[row]);
        }
        min = low;
        max = high;
        int worstSize = size + to - from;
        if (direct
                ? !(inSlots(low) && inSlots(high) && Long.compareUnsigned(high - low, slots.length) < 0)
                : 2L * worstSize > slots.length) {
            rebuild(worstSize);
        }
        if (direct) {
            assignDirectly(words, from, to, groups);
        } else {
            assignByHash(words, from, to, groups);
        }
    }

    private boolean inSlots(long key) {
        return Long.compareUnsigned(key - base, slots.length) < 0;
    }

    private void assignDirectly(long[] words, int from, int to, int[] groups) {
        int[] table = slots;
        int count = size;
        // Without a branch, since runs of equal keys of random lengths would defeat its prediction.
        for (int row = from; row < to; row++) {
            int slot = (int) (words[row] - base);
            int entry = table[slot];
            int isNew = (entry - 1) >>> 31;
            keys[count] = words[row];
            count += isNew;
            entry |= count & -isNew;
            table[slot] = entry;
            groups[row] = entry - 1;
        }
        size = count;
    }

    private void assignByHash(long[] words, int from, int to, int[] groups) {
        int[] table = slots;
        int mask = table.length - 1;
        // The first slots are fetched in a loop of their own, so that their cache misses overlap.
        for (int row = from; row < to; row++) {
            groups[row] = table[(int) Hashes.mix(words[row]) & mask] - 1;
        }
        for (int row = from; row < to; row++) {
            long word = words[row];
            if (groups[row] >= 0 && keys[groups[row]] == word) {
                continue;
            }
            int slot = (int) Hashes.mix(word) & mask;
            while (table[slot] != 0 && keys[table[slot] - 1] != word) {
                slot = (slot + 1) & mask;
            }
            if (table[slot] == 0) {
                keys[size++] = word;
                table[slot] = size;
            }
            groups[row] = table[slot] - 1;
        }
    }

    private void rebuild(int worstSize) {
        long span = max - min;
        direct = span >= 0 && span < Math.min(MAX_DIRECT_SLOTS / 2, (long) MAX_DIRECT_SLOTS_PER_KEY * worstSize);
        if (direct) {
            // Most of the slack goes above, since keys that drift tend to rise.
            base = min - span / 4;
            slots = new int[2 * (int) span + 1];
        } else {
            slots = new int[4 * Integer.highestOneBit(worstSize)];
        }
        int mask = slots.length - 1;
        for (int group = 0; group < size; group++) {
            if (group != nullGroup) {
                int slot = direct ? (int) (keys[group] - base) : (int) Hashes.mix(keys[group]) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = group + 1;
            }
        }
    }

    @Override
    public long @Nullable [] read(int column, int from, long[] words) {
        System.arraycopy(keys, from, words, 0, words.length);
        if (nullGroup < from || nullGroup >= from + words.length) {
            return null;
        }
        long[] validity = Bits.allSet(words.length);
        Bits.clear(validity, nullGroup - from);
        words[nullGroup - from] = 0;
        return validity;
    }

    @Override
    public long retainedBytes() {
        return (long) keys.length * Long.BYTES + (long) slots.length * Integer.BYTES;
    }
}
