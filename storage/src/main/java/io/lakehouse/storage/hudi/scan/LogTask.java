package io.lakehouse.storage.hudi.scan;

import io.lakehouse.storage.hudi.merge.SliceMerge;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.StreamTask;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows that the logs of one file slice add. */
record LogTask(FileSlice slice, SliceMerge merge, Function<Field, ColumnSource> sources) implements StreamTask {
    /** A guess, since only the blocks themselves count their records. */
    private static final int BYTES_PER_RECORD = 200;

    @Override
    public String location() {
        return slice.logs().get(0).location();
    }

    @Override
    public long estimatedRowCount() {
        return 1 + slice.logs().stream().mapToLong(log -> log.stored().length()).sum() / BYTES_PER_RECORD;
    }

    @Override
    public BatchReader open(List<Field> columns) {
        List<ColumnSource> columnSources = columns.stream().map(sources).toList();
        BatchReader rows = merge.logRows(columns);
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                Batch batch = rows.next();
                if (batch == null) {
                    return null;
                }
                List<Vector> vectors = new ArrayList<>(batch.columns());
                for (int i = 0; i < vectors.size(); i++) {
                    if (columnSources.get(i) instanceof ColumnSource.Constant constant) {
                        vectors.set(i, ConstantVector.of(columns.get(i).type(), constant.value(), batch.size()));
                    }
                }
                return new Batch(vectors, batch.size());
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}
