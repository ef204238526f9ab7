package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grows one batch of flat vectors. Not thread-safe. */
public final class BatchBuilder {
    private final List<VectorBuilder> columns;
    private int size;

    public BatchBuilder(List<DataType> types, int expectedSize) {
        columns = types.stream()
                .map(type -> VectorBuilder.create(type, expectedSize))
                .toList();
    }

    public int size() {
        return size;
    }

    public void appendAll(Batch source) {
        appendRange(source, 0, source.size());
    }

    public void appendRange(Batch source, int from, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendRange(source.column(i), from, count);
        }
        size += count;
    }

    public void appendRow(Batch source, int row) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendRow(source.column(i), row);
        }
        size++;
    }

    /** Appends one row of boxed values. Not for hot paths. */
    public void appendValues(List<? extends @Nullable Object> values) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendValue(values.get(i));
        }
        size++;
    }

    public long retainedBytes() {
        return columns.stream().mapToLong(VectorBuilder::retainedBytes).sum();
    }

    /** The rows appended so far; see {@link VectorBuilder#build}. */
    public Batch build() {
        return new Batch(columns.stream().map(VectorBuilder::build).toList(), size);
    }
}
