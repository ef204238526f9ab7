package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.parquet.encoding.HybridDecoder;
import io.lakehouse.storage.parquet.encoding.HybridEncoder;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values of a chunk, in the order of their first use, and the code of every value.
 *
 * @param firstUses for each entry, the position of a value that equals it
 */
record ChunkDictionary(PhysicalValues entries, int[] firstUses, int[] codes) {
    private static final int MAX_BYTES = 1 << 20;

    /** With fewer uses than this for each entry, compressed PLAIN values are smaller and faster to write. */
    private static final int MIN_USES_PER_ENTRY = 4;

    /** So few entries always get their chance, even in a small chunk. */
    private static final int FEW_ENTRIES = 256;

    private static final int MAX_ENTRIES = 1 << 16;

    /** Probing gives up after this many misses for each value, so colliding values cannot make writing quadratic. */
    private static final int MAX_MISSES_PER_VALUE = 8;

    /** Null if the chunk is better off without a dictionary. */
    static @Nullable ChunkDictionary build(PhysicalValues values) {
        int size = values.size();
        int maxEntries = Math.min(Math.min(size, MAX_ENTRIES), Math.max(FEW_ENTRIES, size / MIN_USES_PER_ENTRY));
        int tableBits = HybridDecoder.widthOf(maxEntries) + 1;
        int mask = (1 << tableBits) - 1;
        // A slot holds a code plus one, or 0 while it is free.
        int[] table = new int[mask + 1];
        int[] firstUses = new int[maxEntries];
        int[] codes = new int[size];
        int entryCount = 0;
        long missesLeft = (long) MAX_MISSES_PER_VALUE * size;
        for (int i = 0; i < size; i++) {
            int slot = (int) (values.quickHash(i) >>> (Long.SIZE - tableBits));
            while (table[slot] != 0 && !values.same(firstUses[table[slot] - 1], i)) {
                slot = (slot + 1) & mask;
                missesLeft--;
            }
            if (missesLeft < 0 || (table[slot] == 0 && entryCount == maxEntries)) {
                return null;
            }
            if (table[slot] == 0) {
                firstUses[entryCount++] = i;
                table[slot] = entryCount;
            }
            codes[i] = table[slot] - 1;
        }
        ChunkDictionary dictionary = new ChunkDictionary(values.gather(firstUses, entryCount), firstUses, codes);
        long entryBytes = dictionary.entries.plainSize(0, entryCount);
        long codeBytes = (long) size * dictionary.codeWidth() / Byte.SIZE;
        boolean smaller = entryBytes <= MAX_BYTES && entryBytes + codeBytes < values.plainSize(0, size);
        return smaller && !dictionary.hasShortClusters() ? dictionary : null;
    }

    /**
     * Whether equal values come together and in short runs, as the keys of sorted detail rows do. Compression removes
     * such repeats from PLAIN values, but cannot see them in packed codes.
     */
    private boolean hasShortClusters() {
        int runs = 1;
        for (int i = 1; i < codes.length; i++) {
            runs += codes[i] == codes[i - 1] ? 0 : 1;
        }
        return entries.size() > FEW_ENTRIES
                && runs < 2 * entries.size()
                && codes.length / runs < HybridEncoder.MIN_REPEATS;
    }

    int codeWidth() {
        return Math.max(1, HybridDecoder.widthOf(entries.size() - 1));
    }

    /** The extremes of a range of the chunk's values, found by comparing each entry that it uses only once. */
    PhysicalValues.Extremes extremes(int from, int to) {
        boolean[] used = new boolean[entries.size()];
        for (int i = from; i < to; i++) {
            used[codes[i]] = true;
        }
        int least = -1;
        int greatest = -1;
        for (int code = 0; code < used.length; code++) {
            if (used[code]) {
                least = least < 0 || entries.compare(code, least) < 0 ? code : least;
                greatest = greatest < 0 || entries.compare(code, greatest) > 0 ? code : greatest;
            }
        }
        return least < 0
                ? PhysicalValues.Extremes.NONE
                : new PhysicalValues.Extremes(firstUses[least], firstUses[greatest], 0);
    }
}
