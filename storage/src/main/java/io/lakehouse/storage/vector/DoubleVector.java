package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** DOUBLE, and REAL widened exactly. */
public final class DoubleVector extends Vector {
    private final double[] values;

    public DoubleVector(DataType type, int size, double[] values, long @Nullable [] validity) {
        super(type, size, validity);
        this.values = values;
    }

    public double[] values() {
        return values;
    }

    @Override
    public DoubleVector gather(int[] rows, int count) {
        double[] result = new double[count];
        for (int i = 0; i < count; i++) {
            result[i] = values[rows[i]];
        }
        return new DoubleVector(type(), count, result, gatherValidity(rows, count));
    }

    @Override
    Object box(int row) {
        return values[row];
    }

    @Override
    long valueBytes() {
        return (long) values.length * Double.BYTES;
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new DoubleVector(type(), size(), values, newValidity);
    }

    /** Appends doubles. */
    public static final class Builder extends VectorBuilder {
        private double[] values;

        public Builder(DataType type, int expectedSize) {
            super(type, expectedSize);
            values = new double[expectedSize];
        }

        public void append(double value) {
            ensureRoom(1);
            values[size++] = value;
        }

        @Override
        public DoubleVector build() {
            return new DoubleVector(type, size, values, validity());
        }

        @Override
        void resize(int newCapacity) {
            values = Arrays.copyOf(values, newCapacity);
        }

        @Override
        void putRange(Vector source, int from, int count) {
            System.arraycopy(((DoubleVector) source).values, from, values, size, count);
        }

        @Override
        void appendFlatRow(Vector source, int row) {
            append(((DoubleVector) source).values[row]);
        }

        @Override
        void appendBoxed(Object value) {
            append((Double) value);
        }
    }
}
