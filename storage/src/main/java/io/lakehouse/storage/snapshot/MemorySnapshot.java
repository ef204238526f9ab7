package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows held in memory, such as those of a metadata table. */
public final class MemorySnapshot implements Snapshot {
    private final String name;
    private final Schema schema;
    private final Supplier<List<Batch>> batches;

    /** Gives the schema fresh ids. The rows are fetched each time that they are scanned, and not before. */
    public MemorySnapshot(String name, Schema schema, Supplier<List<Batch>> batches) {
        this.name = name;
        this.schema = schema.withFreshIds();
        this.batches = batches;
    }

    /** A snapshot of boxed rows. */
    public static MemorySnapshot ofRows(
            String name, Schema schema, Supplier<? extends List<? extends List<? extends @Nullable Object>>> rows) {
        List<DataType> types = schema.withFreshIds().types();
        return new MemorySnapshot(name, schema, () -> toBatches(types, rows.get()));
    }

    private static List<Batch> toBatches(List<DataType> types, List<? extends List<? extends @Nullable Object>> rows) {
        List<Batch> result = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += Batch.TARGET_SIZE) {
            result.add(Batch.ofRows(types, rows.subList(from, Math.min(rows.size(), from + Batch.TARGET_SIZE))));
        }
        return result;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        List<ScanTask> tasks = new ArrayList<>();
        for (Batch batch : batches.get()) {
            tasks.add(new BatchTask(name + "#" + tasks.size(), schema, batch));
        }
        return tasks;
    }

    private record BatchTask(String location, Schema schema, Batch batch) implements StreamTask {
        @Override
        public long estimatedRowCount() {
            return batch.size();
        }

        @Override
        public BatchReader open(List<Field> columns) {
            List<Integer> positions =
                    columns.stream().map(schema.fields()::indexOf).toList();
            return BatchReader.of(List.of(batch.project(positions)));
        }
    }
}
