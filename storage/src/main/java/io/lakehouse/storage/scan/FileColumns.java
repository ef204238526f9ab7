package io.lakehouse.storage.scan;

import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.RowGroup;
import io.lakehouse.storage.file.RowGroupReader;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The readers of some columns of one row group, whether the file stores them or the table derives them. */
final class FileColumns implements AutoCloseable {
    private final RowGroup rowGroup;
    private final RowGroupReader stored;
    private final List<ColumnReader> readers = new ArrayList<>();
    private int storedColumnsTaken;

    FileColumns(FileTask task, DataFileReader file, RowGroup rowGroup, RowRanges ranges, List<Field> columns) {
        this.rowGroup = rowGroup;
        List<ColumnSource> sources =
                columns.stream().map(column -> source(task, file, column)).toList();
        List<Field> storedFields = IntStream.range(0, columns.size())
                .filter(i -> isStored(sources.get(i)))
                .mapToObj(columns::get)
                .toList();
        stored = file.read(rowGroup, storedFields, ranges);
        for (int i = 0; i < columns.size(); i++) {
            readers.add(reader(columns.get(i), sources.get(i)));
        }
    }

    List<ColumnReader> readers() {
        return readers;
    }

    private static ColumnSource source(FileTask task, DataFileReader file, Field column) {
        if (column.id() == HiddenColumns.FILE.id()) {
            return new ColumnSource.Constant(task.location());
        }
        if (column.id() == HiddenColumns.POSITION.id()) {
            return new ColumnSource.Position(0);
        }
        ColumnSource source = task.source(column);
        if (source instanceof ColumnSource.StoredElse either && !file.contains(List.of(column))) {
            return either.fallback();
        }
        return source;
    }

    private static boolean isStored(ColumnSource source) {
        return source instanceof ColumnSource.Stored || source instanceof ColumnSource.StoredElse;
    }

    private ColumnReader reader(Field column, ColumnSource source) {
        if (source instanceof ColumnSource.Constant constant) {
            return ColumnReader.absent(column.withDefaults(constant.value(), null));
        }
        if (source instanceof ColumnSource.Position position) {
            return new PositionReader(position.first() + rowGroup.firstRow());
        }
        ColumnReader reader = stored.column(storedColumnsTaken++);
        if (source instanceof ColumnSource.StoredElse either) {
            return new CoalescingReader(reader, reader(column, either.fallback()));
        }
        return reader;
    }

    @Override
    public void close() {
        stored.close();
    }

    private static final class PositionReader implements ColumnReader {
        private long next;

        PositionReader(long first) {
            next = first;
        }

        @Override
        public Vector read(int rowCount) {
            return readSelected(rowCount, Rows.range(0, rowCount), rowCount);
        }

        @Override
        public Vector readSelected(int rowCount, int[] rows, int count) {
            long[] positions = new long[count];
            for (int i = 0; i < count; i++) {
                positions[i] = next + rows[i];
            }
            next += rowCount;
            return new LongVector(DataType.BIGINT, count, positions, null);
        }

        @Override
        public void skip(int rowCount) {
            next += rowCount;
        }
    }

    private record CoalescingReader(ColumnReader preferred, ColumnReader fallback) implements ColumnReader {
        @Override
        public Vector read(int rowCount) {
            Vector values = preferred.read(rowCount);
            if (values.nullCount() == 0) {
                fallback.skip(rowCount);
                return values;
            }
            Vector others = fallback.read(rowCount);
            VectorBuilder merged = VectorBuilder.create(values.type(), rowCount);
            for (int row = 0; row < rowCount; row++) {
                merged.appendRow(values.isNull(row) ? others : values, row);
            }
            return merged.build();
        }

        @Override
        public void skip(int rowCount) {
            preferred.skip(rowCount);
            fallback.skip(rowCount);
        }
    }
}
