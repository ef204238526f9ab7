package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * ARRAY, and MAP as a list of key-value structs. Row {@code i} holds the elements from {@code offsets[i]} up to
 * {@code offsets[i + 1]}; the offsets of null rows are valid too, and the first need not be 0. Elements are flat.
 */
public final class ListVector extends Vector {
    private final int[] offsets;
    private final Vector elements;

    public ListVector(DataType type, int size, int[] offsets, Vector elements, long @Nullable [] validity) {
        super(type, size, validity);
        this.offsets = offsets;
        this.elements = elements.flatten();
    }

    public Vector elements() {
        return elements;
    }

    public int[] offsets() {
        return offsets;
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    @Override
    public ListVector gather(int[] rows, int count) {
        int[] newOffsets = Offsets.gather(offsets, rows, count);
        int[] elementRows = new int[newOffsets[count]];
        for (int i = 0; i < count; i++) {
            int shift = offsets[rows[i]] - newOffsets[i];
            for (int element = newOffsets[i]; element < newOffsets[i + 1]; element++) {
                elementRows[element] = element + shift;
            }
        }
        Vector newElements = elements.gather(elementRows, elementRows.length);
        return new ListVector(type(), count, newOffsets, newElements, gatherValidity(rows, count));
    }

    @Override
    Object box(int row) {
        return elements.toList(offsets[row], offsets[row + 1]);
    }

    @Override
    long valueBytes() {
        return (long) offsets.length * Integer.BYTES + elements.retainedBytes();
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new ListVector(type(), size(), offsets, elements, newValidity);
    }

    /** Appends lists: add a row's elements to {@link #elements}, then call {@link #endRow}. */
    public static final class Builder extends VectorBuilder {
        private final VectorBuilder elements;
        private int[] offsets;

        public Builder(DataType type, int expectedSize) {
            super(type, expectedSize);
            elements = VectorBuilder.create(type.elementType(), expectedSize);
            offsets = new int[expectedSize + 1];
        }

        public VectorBuilder elements() {
            return elements;
        }

        public void endRow() {
            ensureRoom(1);
            offsets[++size] = elements.size();
        }

        @Override
        public ListVector build() {
            return new ListVector(type, size, offsets, elements.build(), validity());
        }

        @Override
        void resize(int newCapacity) {
            offsets = Arrays.copyOf(offsets, newCapacity + 1);
        }

        @Override
        void putNull() {
            offsets[size + 1] = elements.size();
        }

        @Override
        void putRange(Vector source, int from, int count) {
            ListVector lists = (ListVector) source;
            elements.appendRange(
                    lists.elements, lists.offsets[from], lists.offsets[from + count] - lists.offsets[from]);
            Offsets.append(lists.offsets, from, count, offsets, size);
        }

        @Override
        void appendFlatRow(Vector source, int row) {
            appendRange(source, row, 1);
        }

        @Override
        void appendBoxed(Object value) {
            for (Object element : (List<?>) value) {
                elements.appendValue(element);
            }
            endRow();
        }
    }
}
