package io.lakehouse.execution.rows;

import io.lakehouse.storage.key.Hashes;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;

/** 64-bit hashes that are equal for rows that are not distinct, however their vectors are encoded. */
public final class RowHashes {
    private static final long NULL_WORD = 0x5851F42D4C957F2DL;

    private RowHashes() {}

    /** A new array with the hash of each row. */
    public static long[] of(Batch batch) {
        long[] hashes = new long[batch.size()];
        for (Vector column : batch.columns()) {
            combineColumn(column, hashes);
        }
        return hashes;
    }

    private static void combineColumn(Vector column, long[] hashes) {
        long[] words = words(column);
        if (column.validity() == null) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = Hashes.combine(hashes[row], words[row]);
            }
        } else {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = Hashes.combine(hashes[row], column.isNull(row) ? NULL_WORD : words[row]);
            }
        }
    }

    /** Each value reduced to a word. */
    private static long[] words(Vector column) {
        if (Words.fits(column.type())) {
            return Words.of(column);
        }
        long[] words = new long[column.size()];
        if (column instanceof DictionaryVector encoded && encoded.dictionary().size() < words.length) {
            long[] entries = words(encoded.dictionary());
            int[] codes = encoded.codes();
            for (int row = 0; row < words.length; row++) {
                words[row] = entries[codes[row]];
            }
            return words;
        }
        Vector flat = column.flatten();
        if (flat.type().kind() == TypeKind.MAP || flat.type().kind() == TypeKind.VARIANT) {
            // Equal values of these types may be stored differently.
            flat = KeyEncoder.SQL.comparable(flat);
        }
        if (flat instanceof BytesVector strings) {
            int[] offsets = strings.offsets();
            for (int row = 0; row < words.length; row++) {
                words[row] = Hashes.ofBytes(strings.data(), offsets[row], offsets[row + 1]);
            }
        } else if (flat instanceof WideDecimalVector decimals) {
            for (int row = 0; row < words.length; row++) {
                words[row] = Hashes.combine(decimals.high(row), decimals.low()[row]);
            }
        } else if (flat instanceof ListVector lists) {
            long[] elements = of(Batch.of(lists.elements()));
            for (int row = 0; row < words.length; row++) {
                for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                    words[row] = Hashes.combine(words[row], elements[element]);
                }
            }
        } else {
            ((StructVector) flat).children().forEach(child -> combineColumn(child, words));
        }
        return words;
    }
}
