package io.lakehouse.execution.group;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Keeps each distinct string, wide decimal or nested value once. A value's word is its position. */
final class InternedColumn implements KeyColumn {
    /** A larger dictionary is unlikely to be met often enough to pay for a table of its entries. */
    private static final int MAX_CACHED_DICTIONARY = 1 << 16;

    private final DataType type;
    private final KeyTable table = new KeyTable();
    /** The values as they came, unless they are strings, which the table holds anyway. */
    private final @Nullable VectorBuilder originals;

    private @Nullable Vector cachedDictionary;
    /** For each entry of that dictionary, its word plus one once a row has used it. */
    private int[] cachedWords = new int[0];

    InternedColumn(DataType type) {
        this.type = type;
        this.originals =
                type.layout() == Layout.BYTES && type.kind() != TypeKind.VARIANT ? null : VectorBuilder.create(type, 0);
    }

    @Override
    public long[] encode(Vector values) {
        if (originals == null
                && values instanceof DictionaryVector encoded
                && encoded.dictionary() instanceof BytesVector entries
                && entries.size() <= MAX_CACHED_DICTIONARY) {
            return encodeEntries(encoded, entries);
        }
        Vector flat = values.flatten();
        BytesVector keys = KeyEncoder.SQL.comparable(flat);
        long[] words = table.addAll(keys, flat.validity());
        for (int row = 0; originals != null && row < words.length; row++) {
            if (!flat.isNull(row) && words[row] == originals.size()) {
                originals.appendRow(flat, row);
            }
        }
        return words;
    }

    private long[] encodeEntries(DictionaryVector values, BytesVector entries) {
        if (!entries.equals(cachedDictionary)) {
            cachedDictionary = entries;
            cachedWords = new int[entries.size()];
        }
        int[] codes = values.codes();
        long[] words = new long[values.size()];
        for (int row = 0; row < words.length; row++) {
            int code = codes[row];
            if (cachedWords[code] == 0 && !values.isNull(row)) {
                cachedWords[code] = table.add(entries, code) + 1;
            }
            words[row] = cachedWords[code] - 1L;
        }
        return words;
    }

    @Override
    public Vector decode(long[] words, long @Nullable [] validity) {
        if (table.size() == 0) {
            return ConstantVector.of(type, null, words.length);
        }
        int[] codes = new int[words.length];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = (int) words[i];
        }
        BytesVector keys = table.keys();
        Vector values = originals == null
                ? new BytesVector(type, keys.size(), keys.offsets(), keys.data(), null)
                : originals.build();
        Vector decoded = DictionaryVector.of(codes.length, codes, values, validity);
        return values.size() < codes.length ? decoded : decoded.flatten();
    }

    @Override
    public long retainedBytes() {
        return table.retainedBytes() + (originals == null ? 0 : originals.retainedBytes());
    }
}
