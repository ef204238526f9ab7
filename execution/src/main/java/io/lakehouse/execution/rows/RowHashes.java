package io.lakehouse.execution.rows;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** 64-bit hashes that are equal for rows that are not distinct, however their vectors are encoded. */
public final class RowHashes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** 2^64 divided by the golden ratio. */
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private static final long SCRAMBLE = 0xD6E8FEB86659FD93L;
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

    /** Spreads every bit of a word over all the bits of the result. No two words give the same. */
    public static long mix(long word) {
        long mixed = (word ^ (word >>> 32)) * SCRAMBLE;
        mixed = (mixed ^ (mixed >>> 32)) * SCRAMBLE;
        return mixed ^ (mixed >>> 32);
    }

    private static long combine(long hash, long word) {
        return mix((hash + 1) * GOLDEN + word);
    }

    /** A cheaper step than {@link #combine}, whose final result still has to be mixed. */
    public static long fold(long hash, long word) {
        long product = (hash ^ word) * GOLDEN;
        return product ^ (product >>> 29);
    }

    private static long ofBytes(byte[] data, int from, int to) {
        long hash = (long) to - from;
        int position = from;
        for (; position + Long.BYTES <= to; position += Long.BYTES) {
            hash = fold(hash, (long) LONGS.get(data, position));
        }
        long tail = 0;
        if (position + Long.BYTES <= data.length) {
            tail = (long) LONGS.get(data, position) & ((1L << (Byte.SIZE * (to - position))) - 1);
        } else {
            for (int i = to - 1; i >= position; i--) {
                tail = tail << Byte.SIZE | Byte.toUnsignedLong(data[i]);
            }
        }
        return mix(hash * GOLDEN + tail);
    }

    private static void combineColumn(Vector column, long[] hashes) {
        long[] words = words(column);
        if (column.validity() == null) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = combine(hashes[row], words[row]);
            }
        } else {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = combine(hashes[row], column.isNull(row) ? NULL_WORD : words[row]);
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
        if (flat instanceof BytesVector strings) {
            int[] offsets = strings.offsets();
            for (int row = 0; row < words.length; row++) {
                words[row] = ofBytes(strings.data(), offsets[row], offsets[row + 1]);
            }
        } else if (flat instanceof WideDecimalVector decimals) {
            for (int row = 0; row < words.length; row++) {
                words[row] = combine(decimals.high(row), decimals.low()[row]);
            }
        } else if (flat instanceof ListVector lists) {
            long[] elements = of(Batch.of(lists.elements()));
            for (int row = 0; row < words.length; row++) {
                for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                    words[row] = combine(words[row], elements[element]);
                }
            }
        } else {
            ((StructVector) flat).children().forEach(child -> combineColumn(child, words));
        }
        return words;
    }
}
