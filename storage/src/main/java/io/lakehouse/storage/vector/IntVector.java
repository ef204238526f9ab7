package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** TINYINT, SMALLINT, INTEGER, DATE and month intervals, all in 32 bits. */
public final class IntVector extends Vector {
    private final int[] values;

    public IntVector(DataType type, int size, int[] values, long @Nullable [] validity) {
        super(type, size, validity);
        this.values = values;
    }

    public int[] values() {
        return values;
    }

    @Override
    public IntVector gather(int[] rows, int count) {
        int[] result = new int[count];
        for (int i = 0; i < count; i++) {
            result[i] = values[rows[i]];
        }
        return new IntVector(type(), count, result, gatherValidity(rows, count));
    }

    @Override
    Object box(int row) {
        return values[row];
    }

    @Override
    long valueBytes() {
        return (long) values.length * Integer.BYTES;
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new IntVector(type(), size(), values, newValidity);
    }

    /** Appends ints. */
    public static final class Builder extends VectorBuilder {
        private int[] values;

        public Builder(DataType type, int expectedSize) {
            super(type, expectedSize);
            values = new int[expectedSize];
        }

        public void append(int value) {
            ensureRoom(1);
            values[size++] = value;
        }

        @Override
        public IntVector build() {
            return new IntVector(type, size, values, validity());
        }

        @Override
        void resize(int newCapacity) {
            values = Arrays.copyOf(values, newCapacity);
        }

        @Override
        void putRange(Vector source, int from, int count) {
            System.arraycopy(((IntVector) source).values, from, values, size, count);
        }

        @Override
        void appendFlatRow(Vector source, int row) {
            append(((IntVector) source).values[row]);
        }

        @Override
        void appendBoxed(Object value) {
            append((Integer) value);
        }
    }
}
