package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.FieldPath;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.write.RequiredFields;
import io.lakehouse.storage.write.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Gives the rows and handles of one statement their keys and partitions. Thread-safe. */
final class ChangeWriter implements RowWriter {
    /** A row is named by its key and partition. */
    static final List<Field> HANDLES = List.of(MetaColumns.RECORD_KEY, MetaColumns.PARTITION_PATH);

    private final TableShape shape;
    private final KeyGenerator generator;
    private final List<FieldPath> ordering;
    private final IntFunction<BytesVector> newKeys;
    private final Consumer<Changes> sink;

    /** {@code newKeys} makes up so many keys, for a table without key columns. */
    ChangeWriter(TableShape shape, KeyGenerator generator, IntFunction<BytesVector> newKeys, Consumer<Changes> sink) {
        this.shape = shape;
        this.generator = generator;
        this.ordering = shape.ordering();
        this.newKeys = newKeys;
        this.sink = sink;
    }

    @Override
    public void insert(Batch rows) {
        check(rows);
        if (!shape.config().generatesKeys()) {
            add(Changes.Kind.INSERT, rows, generator.keys(rows));
        } else if (rows.size() > 0) {
            add(Changes.Kind.APPEND, rows, newKeys.apply(rows.size()));
        }
    }

    @Override
    public void delete(Batch handles) {
        for (int[] part : split(handles, List.of(1))) {
            List<Vector> nulls = shape.schema().types().stream()
                    .<Vector>map(type -> ConstantVector.of(type, null, part.length))
                    .toList();
            sink.accept(Changes.of(
                    Changes.Kind.REMOVE,
                    Objects.toString(handles.column(1).value(part[0]), ""),
                    new Batch(nulls, part.length).flatten(),
                    (BytesVector) handles.column(0).gather(part, part.length).flatten()));
        }
    }

    @Override
    public void update(Batch handles, Batch rows) {
        check(rows);
        delete(handles);
        add(
                Changes.Kind.UPDATE,
                rows,
                shape.config().generatesKeys() ? (BytesVector) handles.column(0).flatten() : generator.keys(rows));
    }

    private void check(Batch rows) {
        RequiredFields.check(shape.name(), shape.schema(), rows);
        AmbiguousKeys.check(shape, rows);
        for (FieldPath field : ordering) {
            if (field.valuesIn(rows, shape.schema().fields()).nullCount() > 0) {
                throw new LakehouseException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "The ordering field " + field.leaf().name() + " of " + shape.name() + " cannot be null");
            }
        }
    }

    private void add(Changes.Kind kind, Batch rows, BytesVector keys) {
        for (int[] part : split(rows, generator.partitionColumns())) {
            sink.accept(Changes.of(
                    kind,
                    generator.partitionPath(rows, part[0]),
                    rows.gather(part, part.length).flatten(),
                    keys.gather(part, part.length)));
        }
    }

    /** The numbers of the rows that have each combination of values in some columns. */
    private static List<int[]> split(Batch batch, List<Integer> columns) {
        if (batch.size() == 0 || columns.isEmpty()) {
            return batch.size() == 0 ? List.of() : List.of(Rows.range(0, batch.size()));
        }
        BytesVector values = KeyEncoder.EXACT.encode(batch.project(columns));
        KeyTable distinct = new KeyTable();
        List<IntStream.Builder> parts = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            int part = distinct.add(values, row);
            if (part == parts.size()) {
                parts.add(IntStream.builder());
            }
            parts.get(part).add(row);
        }
        return parts.stream().map(part -> part.build().toArray()).toList();
    }
}
