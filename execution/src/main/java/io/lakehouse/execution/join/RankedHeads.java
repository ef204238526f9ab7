package io.lakehouse.execution.join;

import io.lakehouse.execution.rows.Batches;
import java.util.Arrays;

/**
 * For keys in a narrow range: the number of keys below a key, counted in their bitmap, indexes the heads. Nothing is
 * hashed, and probes that come in the order of their keys read memory in order.
 */
final class RankedHeads implements ChainHeads {
    private final KeyBitmap bitmap;
    /** For each word of the bitmap, the number of keys before it. */
    private final int[] ranks;
    /** Has a spare slot, which a key above all the others reads. */
    private final int[] rows;

    RankedHeads(KeyBitmap bitmap) {
        this.bitmap = bitmap;
        long[] bits = bitmap.bits();
        ranks = new int[bits.length];
        int keyCount = 0;
        for (int i = 0; i < bits.length; i++) {
            ranks[i] = keyCount;
            keyCount += Long.bitCount(bits[i]);
        }
        rows = new int[keyCount + 1];
        Arrays.fill(rows, Batches.NO_ROW);
    }

    KeyBitmap bitmap() {
        return bitmap;
    }

    @Override
    public int replace(long word, int row) {
        int rank = rank(bitmap.position(word));
        int before = rows[rank];
        rows[rank] = row;
        return before;
    }

    @Override
    public void find(long[] words, int count, int[] heads) {
        for (int i = 0; i < count; i++) {
            int position = bitmap.position(words[i]);
            // An absent key turns whatever row was read into NO_ROW, which is all ones.
            heads[i] = rows[rank(position)] | (bitmap.bitAt(position) - 1);
        }
    }

    private int rank(int position) {
        return ranks[position >>> 6] + Long.bitCount(bitmap.bits()[position >>> 6] & ((1L << position) - 1));
    }

    @Override
    public long retainedBytes() {
        return (long) ranks.length * (Long.BYTES + Integer.BYTES) + (long) rows.length * Integer.BYTES;
    }
}
