package io.lakehouse.storage.scan;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.RowGroup;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanMetrics.Counter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The splits of one data file. They are listed without its footer: split {@code i} of {@code n} takes the row groups in
 * the {@code i}th of {@code n} equal shares, which may be none. The file's deletes are loaded once for all of them.
 */
final class FileSplits {
    private final ScanContext context;
    private final FileTask task;
    private final int splitCount;
    private int splitsOpened;
    private @Nullable LoadedDeletes deletes;

    private record LoadedDeletes(PositionSet positions, List<RowFilter> filters) {}

    FileSplits(ScanContext context, FileTask task, int splitCount) {
        this.context = context;
        this.task = task;
        this.splitCount = splitCount;
    }

    List<Split> list() {
        List<Split> splits = new ArrayList<>();
        for (int i = 0; i < splitCount; i++) {
            int index = i;
            int number = context.readAhead().add(task.length() / splitCount, hint -> fetch(index, hint));
            splits.add(hint -> open(index, number, hint));
        }
        return splits;
    }

    /** Starts a remote file's bytes on their way to the cache, and decodes no row. */
    private void fetch(int index, Filter hint) {
        Filter residual = Scan.residual(task, context.request().filter());
        Filter pruning = Filter.and(residual, Scan.residual(task, hint));
        if (pruning.equals(Filter.FALSE)) {
            return;
        }
        List<Field> columns = context.columnsRead(residual, loadDeletes().filters());
        try (DataFileReader file = task.open()) {
            for (RowGroup rowGroup : share(file.rowGroups(), index)) {
                RowRanges ranges = prune(file, rowGroup, storedPart(pruning));
                if (!ranges.isEmpty()) {
                    new FileColumns(task, file, rowGroup, ranges, columns).close();
                }
            }
        }
    }

    private BatchReader open(int index, int numberInScan, Filter hint) {
        Filter residual = Scan.residual(task, context.request().filter());
        Filter pruning = Filter.and(residual, Scan.residual(task, hint));
        if (pruning.equals(Filter.FALSE)) {
            context.metrics().add(Counter.FILES_SKIPPED, index == 0 ? 1 : 0);
            return BatchReader.of(List.of());
        }
        LoadedDeletes loaded = takeDeletes();
        Filter storedPruning = storedPart(pruning);
        DataFileReader file = task.open();
        file.background().ifPresent(executor -> context.readAhead().onOpen(numberInScan, hint, executor));
        BatchReader rows = new SequentialReader(
                share(file.rowGroups(), index).iterator(),
                rowGroup -> openRowGroup(file, rowGroup, storedPruning, residual, loaded));
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return rows.next();
            }

            @Override
            public void close() {
                try (file) {
                    rows.close();
                }
            }
        };
    }

    private List<RowGroup> share(List<RowGroup> rowGroups, int index) {
        long size = rowGroups.size();
        return rowGroups.subList((int) (size * index / splitCount), (int) (size * (index + 1) / splitCount));
    }

    private RowRanges prune(DataFileReader file, RowGroup rowGroup, Filter pruning) {
        return pruning.equals(Filter.TRUE)
                ? RowRanges.all(rowGroup.rowCount())
                : file.prune(rowGroup, context.request().snapshot().schema(), pruning);
    }

    private Filter storedPart(Filter pruning) {
        return pruning.rewrite(predicate -> isStored(predicate.field()) ? predicate : Filter.TRUE);
    }

    private boolean isStored(Field field) {
        return context.request().snapshot().schema().findById(field.id()).isPresent()
                && task.source(field) instanceof ColumnSource.Stored;
    }

    private BatchReader openRowGroup(
            DataFileReader file, RowGroup rowGroup, Filter pruning, Filter residual, LoadedDeletes loaded) {
        RowRanges ranges = prune(file, rowGroup, pruning);
        ScanMetrics metrics = context.metrics();
        metrics.add(Counter.ROW_GROUPS, 1);
        if (ranges.isEmpty()) {
            metrics.add(Counter.ROW_GROUPS_SKIPPED, 1);
            return BatchReader.of(List.of());
        }
        metrics.add(Counter.ROWS, rowGroup.rowCount());
        metrics.add(Counter.ROWS_SKIPPED_BY_PAGE, rowGroup.rowCount() - ranges.rowCount());
        SelectiveReader selective = context.newReader(residual, loaded.filters());
        long[] deleted = loaded.positions().isEmpty()
                ? null
                : loaded.positions().toBits(rowGroup.firstRow(), rowGroup.rowCount());
        FileColumns columns = new FileColumns(task, file, rowGroup, ranges, selective.columns());
        long bytesPerRow =
                Math.max(task.length() / file.rowCount(), file.uncompressedBytes(rowGroup) / rowGroup.rowCount());
        return new RangeReader(selective, columns, ranges, deleted, bytesPerRow, metrics);
    }

    /** Lets go of the deletes with the last split, since the list of splits lives as long as the query. */
    private synchronized LoadedDeletes takeDeletes() {
        splitsOpened++;
        return loadDeletes();
    }

    private synchronized LoadedDeletes loadDeletes() {
        LoadedDeletes loaded = deletes;
        if (loaded == null) {
            Deletes source = task.deletes();
            loaded = new LoadedDeletes(source.positions(context.request().work()), source.filters());
        }
        deletes = splitsOpened < splitCount ? loaded : null;
        return loaded;
    }
}
