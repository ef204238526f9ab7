package io.lakehouse.storage.vector;

import org.jspecify.annotations.Nullable;

/**
 * Rows as indexes into a flat vector. Batches from one column chunk share the same dictionary object, so work per
 * entry can be cached by its identity. Entries need be neither distinct nor used, and an error on an unused one must
 * not fail a query. The codes of null rows are in range too.
 */
public final class DictionaryVector extends Vector {
    private final int[] codes;
    private final Vector dictionary;

    private DictionaryVector(int size, int[] codes, Vector dictionary, long @Nullable [] validity) {
        super(dictionary.type(), size, validity);
        this.codes = codes;
        this.dictionary = dictionary;
    }

    /** A row is null if {@code validity} says so or if its entry is null. */
    public static DictionaryVector of(int size, int[] codes, Vector dictionary, long @Nullable [] validity) {
        long[] combined = Bits.and(validity, dictionary.gatherValidity(codes, size), size);
        return new DictionaryVector(size, codes, dictionary.flatten(), combined);
    }

    public int[] codes() {
        return codes;
    }

    public Vector dictionary() {
        return dictionary;
    }

    @Override
    public Vector flatten() {
        return dictionary.gather(codes, size()).withValidity(validity());
    }

    @Override
    public DictionaryVector gather(int[] rows, int count) {
        int[] newCodes = new int[count];
        for (int i = 0; i < count; i++) {
            newCodes[i] = codes[rows[i]];
        }
        return new DictionaryVector(count, newCodes, dictionary, gatherValidity(rows, count));
    }

    @Override
    Object box(int row) {
        return dictionary.box(codes[row]);
    }

    @Override
    long valueBytes() {
        return (long) codes.length * Integer.BYTES + dictionary.retainedBytes();
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new DictionaryVector(size(), codes, dictionary, newValidity);
    }
}
