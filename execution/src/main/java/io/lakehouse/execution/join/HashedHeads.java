package io.lakehouse.execution.join;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.key.Hashes;

/** Open addressing. A slot holds half of the hash beside the row, so a miss seldom has to look at the row's word. */
final class HashedHeads implements ChainHeads {
    private static final long TAG_MASK = -1L << Integer.SIZE;

    private final long[] rowWords;
    /** The tag in the high half and the row plus one in the low half, or 0 where free. */
    private final long[] slots;

    HashedHeads(long[] rowWords, int maxDistinctWords) {
        this.rowWords = rowWords;
        slots = new long[2 * Integer.highestOneBit(maxDistinctWords + maxDistinctWords / 2 + 1)];
    }

    @Override
    public int replace(long word, int row) {
        long hash = Hashes.mix(word);
        int slot = slotOf(word, hash);
        int before = (int) slots[slot] - 1;
        slots[slot] = (hash & TAG_MASK) | (row + 1L);
        return before;
    }

    @Override
    public void find(long[] words, int count, int[] heads) {
        int mask = slots.length - 1;
        // The first slots are fetched in a loop of their own, so that their cache misses overlap.
        for (int i = 0; i < count; i++) {
            heads[i] = (int) slots[(int) Hashes.mix(words[i]) & mask] - 1;
        }
        for (int i = 0; i < count; i++) {
            if (heads[i] != Batches.NO_ROW) {
                heads[i] = (int) slots[slotOf(words[i], Hashes.mix(words[i]))] - 1;
            }
        }
    }

    /** The slot that holds the word, or else the free one where it belongs. */
    private int slotOf(long word, long hash) {
        int mask = slots.length - 1;
        int slot = (int) hash & mask;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            if (((entry ^ hash) & TAG_MASK) == 0 && rowWords[(int) entry - 1] == word) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    @Override
    public long retainedBytes() {
        return ((long) slots.length + rowWords.length) * Long.BYTES;
    }
}
