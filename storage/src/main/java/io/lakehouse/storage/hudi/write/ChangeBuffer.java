package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.FieldPath;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.merge.MergeColumns;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.memory.MemoryAccount;
import io.lakehouse.storage.memory.Reservation;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.write.RequiredFields;
import io.lakehouse.storage.write.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Sorts the rows and handles of one statement by partition, in memory. Thread-safe. */
final class ChangeBuffer implements RowWriter, AutoCloseable {
    /** A row is named by its key and partition. */
    static final List<Field> HANDLES = List.of(MetaColumns.RECORD_KEY, MetaColumns.PARTITION_PATH);

    private final TableShape shape;
    private final KeyGenerator generator;
    private final List<FieldPath> ordering;
    private final Reservation reservation;
    private final Map<String, PartitionChanges> partitions = new TreeMap<>();
    private long bytes;

    ChangeBuffer(TableShape shape, KeyGenerator generator, MemoryAccount memory) {
        this.shape = shape;
        this.generator = generator;
        this.ordering = shape.ordering();
        this.reservation = new Reservation(memory);
    }

    @Override
    public void insert(Batch rows) {
        add(rows, PartitionChanges.Origin.INSERT);
    }

    @Override
    public void delete(Batch handles) {
        for (Batch part : split(handles, List.of(1))) {
            BytesVector keys = (BytesVector) part.column(0).flatten();
            change(Objects.toString(part.column(1).value(0), ""), changes -> changes.remove(keys));
        }
    }

    @Override
    public void update(Batch handles, Batch rows) {
        delete(handles);
        add(rows, PartitionChanges.Origin.UPDATE);
    }

    private void add(Batch rows, PartitionChanges.Origin origin) {
        RequiredFields.check(shape.name(), shape.schema(), rows);
        for (Batch part : split(rows, generator.partitionColumns())) {
            BytesVector keys = generator.keys(part);
            BytesVector orderings = MergeColumns.encode(new Batch(
                    ordering.stream().map(field -> orderingValues(field, part)).toList(), part.size()));
            change(generator.partitionPath(part, 0), changes -> changes.add(part, keys, orderings, origin));
        }
    }

    private Vector orderingValues(FieldPath field, Batch rows) {
        Vector values = field.valuesIn(rows, shape.schema().fields());
        if (values.nullCount() > 0) {
            throw new LakehouseException(
                    ErrorCode.NOT_NULL_VIOLATION,
                    "The ordering field " + field.leaf().name() + " of " + shape.name() + " cannot be null");
        }
        return values;
    }

    /** A batch for each combination of values in some columns. */
    private static List<Batch> split(Batch batch, List<Integer> columns) {
        if (batch.size() == 0 || columns.isEmpty()) {
            return batch.size() == 0 ? List.of() : List.of(batch);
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
        return parts.stream()
                .map(part -> part.build().toArray())
                .map(rows -> batch.gather(rows, rows.length))
                .toList();
    }

    private synchronized void change(String partition, Consumer<PartitionChanges> action) {
        PartitionChanges changes = of(partition);
        bytes -= changes.retainedBytes();
        action.accept(changes);
        bytes += changes.retainedBytes();
        if (!reservation.tryResize(Math.max(bytes, 0))) {
            throw new LakehouseException(
                    ErrorCode.OUT_OF_MEMORY,
                    "The rows that one statement writes to the Hudi table " + shape.name()
                            + " must fit the memory limit; write them in parts");
        }
    }

    synchronized PartitionChanges of(String partition) {
        return partitions.computeIfAbsent(partition, unused -> new PartitionChanges(shape));
    }

    synchronized Set<String> partitions() {
        return Set.copyOf(partitions.keySet());
    }

    @Override
    public void close() {
        reservation.close();
    }
}
