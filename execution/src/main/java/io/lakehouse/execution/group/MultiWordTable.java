package io.lakehouse.execution.group;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.key.Hashes;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A table for any number of columns. A group's record is a word for each column, 0 if it is null, followed by a bitmap
 * of the null ones. Slots hold half of the hash beside the group, so that a record is read only for a likely match.
 */
final class MultiWordTable implements WordTable {
    private final int columnCount;
    private final int width;
    private long[] records = new long[0];
    /** The hash in the high half and the group plus one in the low half, or 0 where free. */
    private long[] slots = new long[0];

    private int size;

    MultiWordTable(int columnCount) {
        this.columnCount = columnCount;
        this.width = columnCount + Bits.wordCount(columnCount);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void assign(long[][] words, Batch keys, int[] groups) {
        int count = groups.length;
        ensureRoom(size + count);
        // The rows are laid out after the last record, where those that are new need only move up.
        int first = size;
        Arrays.fill(records, first * width, (first + count) * width, 0);
        for (int column = 0; column < columnCount; column++) {
            layOut(words[column], keys.column(column), column, first * width);
        }
        for (int row = 0; row < count; row++) {
            groups[row] = hash((first + row) * width);
        }
        // The first slots are fetched in a loop of their own, so that their cache misses overlap.
        long[] entries = new long[count];
        int mask = slots.length - 1;
        for (int row = 0; row < count; row++) {
            entries[row] = slots[groups[row] & mask];
        }
        for (int row = 0; row < count; row++) {
            int offset = (first + row) * width;
            long entry = entries[row];
            groups[row] =
                    entry != 0 && holds(entry, offset, groups[row]) ? (int) entry - 1 : findOrAdd(offset, groups[row]);
        }
    }

    private void layOut(long[] words, Vector values, int column, int start) {
        int offset = start;
        for (int row = 0; row < values.size(); row++, offset += width) {
            if (values.isNull(row)) {
                records[offset + columnCount + column / Long.SIZE] |= 1L << column;
            } else {
                records[offset + column] = words[row];
            }
        }
    }

    private int hash(int offset) {
        long hash = 0;
        for (int i = 0; i < width; i++) {
            hash = Hashes.fold(hash, records[offset + i]);
        }
        return (int) Hashes.mix(hash);
    }

    private int findOrAdd(int offset, int hash) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            if (holds(entry, offset, hash)) {
                return (int) entry - 1;
            }
            slot = (slot + 1) & mask;
        }
        System.arraycopy(records, offset, records, size * width, width);
        slots[slot] = (long) hash << Integer.SIZE | ++size;
        return size - 1;
    }

    private boolean holds(long entry, int offset, int hash) {
        return (int) (entry >>> Integer.SIZE) == hash && sameRecord(((int) entry - 1) * width, offset);
    }

    private boolean sameRecord(int left, int right) {
        long difference = 0;
        for (int i = 0; i < width; i++) {
            difference |= records[left + i] ^ records[right + i];
        }
        return difference == 0;
    }

    private void ensureRoom(int groupCount) {
        if ((long) groupCount * width > records.length) {
            records = Arrays.copyOf(records, Batches.arrayLength((long) Math.max(groupCount, 2 * size) * width));
        }
        if (2L * groupCount <= slots.length) {
            return;
        }
        long[] old = slots;
        slots = new long[4 * Integer.highestOneBit(groupCount)];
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

    @Override
    public long @Nullable [] read(int column, int from, long[] words) {
        long[] validity = null;
        for (int i = 0; i < words.length; i++) {
            int offset = (from + i) * width;
            words[i] = records[offset + column];
            if ((records[offset + columnCount + column / Long.SIZE] & 1L << column) != 0) {
                validity = validity == null ? Bits.allSet(words.length) : validity;
                Bits.clear(validity, i);
            }
        }
        return validity;
    }

    @Override
    public long retainedBytes() {
        return ((long) records.length + slots.length) * Long.BYTES;
    }
}
