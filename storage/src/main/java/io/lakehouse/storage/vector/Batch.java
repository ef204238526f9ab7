package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Immutable columns of equal length. Every row is live: filters gather. A batch may have rows and no columns. */
public record Batch(List<Vector> columns, int size) {
    /** The number of rows that producers aim for. Consumers accept any number. */
    public static final int TARGET_SIZE = 4096;

    public Batch {
        columns = List.copyOf(columns);
    }

    /** A batch of at least one column. */
    public static Batch of(Vector... columns) {
        return new Batch(List.of(columns), columns[0].size());
    }

    /** A batch of boxed rows. */
    public static Batch ofRows(List<DataType> types, List<? extends List<? extends @Nullable Object>> rows) {
        BatchBuilder builder = new BatchBuilder(types, rows.size());
        for (List<? extends @Nullable Object> row : rows) {
            builder.appendValues(row);
        }
        return builder.build();
    }

    public Vector column(int index) {
        return columns.get(index);
    }

    /** The column at the path's first position, or a member of it as SQL sees it, through structs. */
    public Vector member(List<Integer> path) {
        Vector vector = column(path.get(0));
        for (int depth = 1; depth < path.size(); depth++) {
            vector = ((StructVector) vector.flatten()).field(path.get(depth));
        }
        return vector;
    }

    public Batch gather(int[] rows, int count) {
        return new Batch(
                columns.stream().map(column -> column.gather(rows, count)).toList(), count);
    }

    public Batch slice(int from, int count) {
        return new Batch(
                columns.stream().map(column -> column.slice(from, count)).toList(), count);
    }

    /** The columns at the given positions, in that order. */
    public Batch project(List<Integer> positions) {
        return new Batch(positions.stream().map(columns::get).toList(), size);
    }

    public Batch flatten() {
        return new Batch(columns.stream().map(Vector::flatten).toList(), size);
    }

    public long retainedBytes() {
        return columns.stream().mapToLong(Vector::retainedBytes).sum();
    }

    /** One row, boxed. Not for hot paths. */
    public List<@Nullable Object> row(int row) {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (Vector column : columns) {
            values.add(column.value(row));
        }
        return values;
    }
}
