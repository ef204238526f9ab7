package io.lakehouse.storage.key;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;

/** Numbers distinct byte strings from 0, in the order in which they are added. Threads may share one to look up. */
public final class KeyTable {
    private static final int INITIAL_SLOTS = 16;

    private final BytesVector.Builder builder = new BytesVector.Builder(DataType.VARBINARY, INITIAL_SLOTS);
    private BytesVector keys = builder.build();

    /** A key's hash in the high half, and its number plus one in the low half; 0 where free. */
    private long[] slots = new long[INITIAL_SLOTS];

    public int size() {
        return keys.size();
    }

    /** The number of a row's key, or -1. */
    public int find(BytesVector source, int row) {
        return (int) slots[slotOf(source, row, hash(source, row))] - 1;
    }

    /** The number of a row's key; a new key gets the next one. */
    public int add(BytesVector source, int row) {
        int hash = hash(source, row);
        int slot = slotOf(source, row, hash);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        builder.appendRow(source, row);
        keys = builder.build();
        slots[slot] = (long) hash << Integer.SIZE | size();
        if (2 * size() > slots.length) {
            grow();
        }
        return size() - 1;
    }

    /** The keys so far, in the order of their numbers. */
    public BytesVector keys() {
        return keys;
    }

    public long retainedBytes() {
        return keys.retainedBytes() + (long) slots.length * Long.BYTES;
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
        return (int) (entry >>> Integer.SIZE) == hash && KeyEncoder.compare(keys, (int) entry - 1, source, row) == 0;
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
