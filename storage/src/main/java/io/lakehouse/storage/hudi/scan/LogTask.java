package io.lakehouse.storage.hudi.scan;

import io.lakehouse.storage.hudi.merge.SliceMerge;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.StreamTask;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The rows that the logs of one file slice add. */
record LogTask(FileSlice slice, SliceMerge merge, Function<Field, ColumnSource> sources) implements StreamTask {
    /** A guess, since only the blocks themselves count their records. */
    private static final int BYTES_PER_RECORD = 100;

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
        return open(columns, WorkContext.serial());
    }

    /** The rows count as one file, named after the first log. */
    @Override
    public BatchReader open(List<Field> columns, WorkContext context) {
        List<ColumnSource> columnSources = columns.stream().map(this::source).toList();
        BatchReader rows = merge.logRows(
                columns.stream()
                        .filter(column -> source(column) instanceof ColumnSource.Stored)
                        .toList(),
                context);
        return new BatchReader() {
            private long position;

            @Override
            public @Nullable Batch next() {
                Batch batch = rows.next();
                if (batch == null) {
                    return null;
                }
                Iterator<Vector> stored = batch.columns().iterator();
                List<Vector> vectors = new ArrayList<>();
                for (int i = 0; i < columns.size(); i++) {
                    DataType type = columns.get(i).type();
                    if (columnSources.get(i) instanceof ColumnSource.Constant constant) {
                        vectors.add(ConstantVector.of(type, constant.value(), batch.size()));
                    } else if (columnSources.get(i) instanceof ColumnSource.Position) {
                        long[] positions = LongStream.range(position, position + batch.size())
                                .toArray();
                        vectors.add(new LongVector(type, batch.size(), positions, null));
                    } else {
                        vectors.add(stored.next());
                    }
                }
                position += batch.size();
                return new Batch(vectors, batch.size());
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    private ColumnSource source(Field column) {
        if (column.id() == HiddenColumns.FILE.id()) {
            return new ColumnSource.Constant(location());
        }
        return column.id() == HiddenColumns.POSITION.id() ? new ColumnSource.Position(0) : sources.apply(column);
    }
}
