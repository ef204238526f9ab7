package io.lakehouse.storage.vector;

import io.lakehouse.storage.bytes.ByteStrings;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * VARCHAR (as UTF-8), VARBINARY, UUID and VARIANT. Row {@code i} is {@code data[offsets[i]]} up to
 * {@code data[offsets[i + 1]]}; the offsets of null rows are valid too, and the first need not be 0.
 */
public final class BytesVector extends Vector {
    private final int[] offsets;
    private final byte[] data;

    public BytesVector(DataType type, int size, int[] offsets, byte[] data, long @Nullable [] validity) {
        super(type, size, validity);
        this.offsets = offsets;
        this.data = data;
    }

    public byte[] data() {
        return data;
    }

    public int[] offsets() {
        return offsets;
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    public String string(int row) {
        return new String(data, offsets[row], length(row), StandardCharsets.UTF_8);
    }

    /** A copy of one row's bytes. */
    public byte[] bytes(int row) {
        return Arrays.copyOfRange(data, offsets[row], offsets[row + 1]);
    }

    @Override
    public BytesVector gather(int[] rows, int count) {
        int[] newOffsets = Offsets.gather(offsets, rows, count);
        byte[] newData = new byte[newOffsets[count]];
        for (int i = 0; i < count; i++) {
            ByteStrings.append(data, offsets[rows[i]], newData, newOffsets[i], newOffsets[i + 1] - newOffsets[i]);
        }
        return new BytesVector(type(), count, newOffsets, newData, gatherValidity(rows, count));
    }

    @Override
    Object box(int row) {
        return type().kind() == TypeKind.VARCHAR ? string(row) : new Bytes(bytes(row));
    }

    @Override
    long valueBytes() {
        return (long) offsets.length * Integer.BYTES + data.length;
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new BytesVector(type(), size(), offsets, data, newValidity);
    }

    /** Appends byte strings. */
    public static final class Builder extends VectorBuilder {
        private int[] offsets;
        private byte[] data = new byte[0];

        public Builder(DataType type, int expectedSize) {
            super(type, expectedSize);
            offsets = new int[expectedSize + 1];
        }

        public void append(byte[] source, int from, int length) {
            ensureRoom(1);
            putData(source, from, length);
            offsets[size + 1] = offsets[size] + length;
            size++;
        }

        public void append(byte[] value) {
            append(value, 0, value.length);
        }

        public void append(String value) {
            append(value.getBytes(StandardCharsets.UTF_8));
        }

        /** Whether a value that was appended has the bytes of a row of a vector. */
        public boolean isEqual(int position, BytesVector other, int row) {
            return Arrays.equals(
                    data,
                    offsets[position],
                    offsets[position + 1],
                    other.data,
                    other.offsets[row],
                    other.offsets[row + 1]);
        }

        private void putData(byte[] source, int from, int length) {
            int end = offsets[size];
            if (length > data.length - end) {
                data = Arrays.copyOf(data, grownLength(data.length, (long) end + length));
            }
            System.arraycopy(source, from, data, end, length);
        }

        @Override
        public BytesVector build() {
            return new BytesVector(type, size, offsets, data, validity());
        }

        @Override
        void resize(int newCapacity) {
            offsets = Arrays.copyOf(offsets, newCapacity + 1);
        }

        @Override
        void putNull() {
            offsets[size + 1] = offsets[size];
        }

        @Override
        void putRange(Vector source, int from, int count) {
            BytesVector bytes = (BytesVector) source;
            putData(bytes.data, bytes.offsets[from], bytes.offsets[from + count] - bytes.offsets[from]);
            Offsets.append(bytes.offsets, from, count, offsets, size);
        }

        @Override
        void appendFlatRow(Vector source, int row) {
            BytesVector bytes = (BytesVector) source;
            append(bytes.data, bytes.offsets[row], bytes.length(row));
        }

        @Override
        void appendBoxed(Object value) {
            if (value instanceof String text) {
                append(text);
            } else {
                append(((Bytes) value).array());
            }
        }
    }
}
