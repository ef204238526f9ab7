package io.lakehouse.storage.key;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/** Numbers distinct byte strings from 0, in the order in which they are added. Threads may share one to look up. */
public final class KeyTable {
    private static final int INITIAL_SLOTS = 16;

    private final BytesVector.Builder builder = new BytesVector.Builder(DataType.VARBINARY, INITIAL_SLOTS);

    /** A key's hash in the high half, and its number plus one in the low half; 0 where free. */
    private long[] slots = new long[INITIAL_SLOTS];

    public int size() {
        return builder.size();
    }

    /** The number of a row's key, or -1. */
    public int find(BytesVector source, int row) {
        return (int) slots[slotOf(source, row, hash(source, row))] - 1;
    }

    /** The number of a row's key; a new key gets the next one. */
    public int add(BytesVector source, int row) {
        return add(source, row, hash(source, row));
    }

    /** The number of each row's key, as {@link #add} gives it, or 0 for the rows that are null. */
    public long[] addAll(BytesVector source, long @Nullable [] validity) {
        int[] hashes = new int[source.size()];
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = hash(source, row);
        }
        // The first slots are fetched in a loop of their own, so that their cache misses overlap.
        long[] numbers = new long[hashes.length];
        int mask = slots.length - 1;
        for (int row = 0; row < hashes.length; row++) {
            numbers[row] = slots[hashes[row] & mask];
        }
        for (int row = 0; row < hashes.length; row++) {
            long entry = numbers[row];
            if (validity != null && !Bits.get(validity, row)) {
                numbers[row] = 0;
            } else if (entry != 0 && holds(entry, source, row, hashes[row])) {
                numbers[row] = (int) entry - 1L;
            } else {
                numbers[row] = add(source, row, hashes[row]);
            }
        }
        return numbers;
    }

    private int add(BytesVector source, int row, int hash) {
        int slot = slotOf(source, row, hash);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        builder.append(source.data(), source.offsets()[row], source.length(row));
        slots[slot] = (long) hash << Integer.SIZE | size();
        if (2 * size() > slots.length) {
            grow();
        }
        return size() - 1;
    }

    /** The keys so far, in the order of their numbers. */
    public BytesVector keys() {
        return builder.build();
    }

    public long retainedBytes() {
        return builder.retainedBytes() + (long) slots.length * Long.BYTES;
    }

    private int slotOf(BytesVector source, int row, int hash) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        while (slots[slot] != 0 && !holds(slots[slot], source, row, hash)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean holds(long entry, BytesVector source, int row, int hash) {
        return (int) (entry >>> Integer.SIZE) == hash && builder.isEqual((int) entry - 1, source, row);
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }

    private static int hash(BytesVector source, int row) {
        return (int) Hashes.ofBytes(source.data(), source.offsets()[row], source.offsets()[row + 1]);
    }
}
