package io.lakehouse.execution.group;

import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Maps the values of one key column to words that are equal just when the values are, and back. */
interface KeyColumn {
    static KeyColumn of(DataType type) {
        return Words.fits(type) ? new Direct(type) : new InternedColumn(type);
    }

    /** A word for each row, arbitrary for nulls. The array must not be changed. */
    long[] encode(Vector values);

    /** Takes ownership of the arrays. The words of nulls are 0. */
    Vector decode(long[] words, long @Nullable [] validity);

    long retainedBytes();

    /** Values that fit a word. */
    record Direct(DataType type) implements KeyColumn {
        @Override
        public long[] encode(Vector values) {
            return Words.of(values);
        }

        @Override
        public Vector decode(long[] words, long @Nullable [] validity) {
            return Words.toVector(type, words, validity);
        }

        @Override
        public long retainedBytes() {
            return 0;
        }
    }
}
