package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** BOOLEAN, one bit a row, and the NULL type. */
public final class BooleanVector extends Vector {
    private final long[] bits;

    public BooleanVector(DataType type, int size, long[] bits, long @Nullable [] validity) {
        super(type, size, validity);
        this.bits = bits;
    }

    public long[] bits() {
        return bits;
    }

    public boolean get(int row) {
        return Bits.get(bits, row);
    }

    @Override
    public BooleanVector gather(int[] rows, int count) {
        return new BooleanVector(type(), count, Bits.gather(bits, rows, count), gatherValidity(rows, count));
    }

    @Override
    Object box(int row) {
        return get(row);
    }

    @Override
    long valueBytes() {
        return (long) bits.length * Long.BYTES;
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new BooleanVector(type(), size(), bits, newValidity);
    }

    /** Appends booleans. */
    public static final class Builder extends VectorBuilder {
        private long[] bits;

        public Builder(DataType type, int expectedSize) {
            super(type, expectedSize);
            bits = Bits.allClear(expectedSize);
        }

        public void append(boolean value) {
            ensureRoom(1);
            if (value) {
                Bits.set(bits, size);
            }
            size++;
        }

        @Override
        public BooleanVector build() {
            return new BooleanVector(type, size, bits, validity());
        }

        @Override
        void resize(int newCapacity) {
            bits = Arrays.copyOf(bits, Bits.wordCount(newCapacity));
        }

        @Override
        void putRange(Vector source, int from, int count) {
            BooleanVector booleans = (BooleanVector) source;
            for (int i = 0; i < count; i++) {
                if (booleans.get(from + i)) {
                    Bits.set(bits, size + i);
                }
            }
        }

        @Override
        void appendFlatRow(Vector source, int row) {
            append(((BooleanVector) source).get(row));
        }

        @Override
        void appendBoxed(Object value) {
            append((Boolean) value);
        }
    }
}
