package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ROW values: one flat vector for each field. */
public final class StructVector extends Vector {
    private final List<Vector> children;

    public StructVector(DataType type, int size, List<Vector> children, long @Nullable [] validity) {
        super(type, size, validity);
        this.children = children.stream().map(Vector::flatten).toList();
    }

    /** The fields as stored: where the struct is null they hold arbitrary values. */
    public List<Vector> children() {
        return children;
    }

    /** A field as SQL sees it: null where the struct is null. */
    public Vector field(int index) {
        return children.get(index).masked(validity());
    }

    @Override
    public StructVector gather(int[] rows, int count) {
        List<Vector> gathered =
                children.stream().map(child -> child.gather(rows, count)).toList();
        return new StructVector(type(), count, gathered, gatherValidity(rows, count));
    }

    @Override
    Object box(int row) {
        List<@Nullable Object> values = new ArrayList<>(children.size());
        for (Vector child : children) {
            values.add(child.value(row));
        }
        return values;
    }

    @Override
    long valueBytes() {
        return children.stream().mapToLong(Vector::retainedBytes).sum();
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return new StructVector(type(), size(), children, newValidity);
    }

    /** Appends structs: add one value to each {@link #child}, then call {@link #endRow}. */
    public static final class Builder extends VectorBuilder {
        private final List<VectorBuilder> children;

        public Builder(DataType type, int expectedSize) {
            super(type, expectedSize);
            children = type.children().stream()
                    .map(field -> VectorBuilder.create(field.type(), expectedSize))
                    .toList();
        }

        public VectorBuilder child(int index) {
            return children.get(index);
        }

        public void endRow() {
            ensureRoom(1);
            size++;
        }

        @Override
        public StructVector build() {
            List<Vector> built = children.stream().map(VectorBuilder::build).toList();
            return new StructVector(type, size, built, validity());
        }

        @Override
        void resize(int newCapacity) {
            // The children grow by themselves.
        }

        @Override
        void putNull() {
            for (VectorBuilder child : children) {
                child.appendNull();
            }
        }

        @Override
        void putRange(Vector source, int from, int count) {
            for (int i = 0; i < children.size(); i++) {
                children.get(i).appendRange(((StructVector) source).children.get(i), from, count);
            }
        }

        @Override
        void appendFlatRow(Vector source, int row) {
            appendRange(source, row, 1);
        }

        @Override
        void appendBoxed(Object value) {
            List<?> values = (List<?>) value;
            for (int i = 0; i < children.size(); i++) {
                children.get(i).appendValue(values.get(i));
            }
            endRow();
        }
    }
}
