package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** BIGINT, times, timestamps, day intervals, and the unscaled values of decimals of up to 18 digits. */
public final class LongVector extends Vector {
    private final long[] values;

    public LongVector(DataType type, int size, long[] values, long @Nullable [] validity) {
        super(type, size, validity);
        this.values = values;
    }

    public long[] values() {
        return values;
    }

    @Override
    public LongVector gather(int[] rows, int count) {
        long[] result = new long[count];
        for (int i = 0; i < count; i++) {
            result[i] = values[rows[i]];
        }
        return new LongVector(type(), count, result, gatherValidity(rows, count));
    }

    @Override
    Object box(int row) {
        if (type().kind() == TypeKind.DECIMAL) {
            return BigDecimal.valueOf(values[row], type().scale());
        }
        return values[row];
    }

    @Override
    long valueBytes() {
        return (long) values.length * Long.BYTES;
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new LongVector(type(), size(), values, newValidity);
    }

    /** Appends longs. */
    public static final class Builder extends VectorBuilder {
        private long[] values;

        public Builder(DataType type, int expectedSize) {
            super(type, expectedSize);
            values = new long[expectedSize];
        }

        public void append(long value) {
            ensureRoom(1);
            values[size++] = value;
        }

        @Override
        public LongVector build() {
            return new LongVector(type, size, values, validity());
        }

        @Override
        void resize(int newCapacity) {
            values = Arrays.copyOf(values, newCapacity);
        }

        @Override
        void putRange(Vector source, int from, int count) {
            System.arraycopy(((LongVector) source).values, from, values, size, count);
        }

        @Override
        void appendFlatRow(Vector source, int row) {
            append(((LongVector) source).values[row]);
        }

        @Override
        void appendBoxed(Object value) {
            if (type.kind() == TypeKind.DECIMAL) {
                append(((BigDecimal) value)
                        .setScale(type.scale())
                        .unscaledValue()
                        .longValueExact());
            } else {
                append((Long) value);
            }
        }
    }
}
