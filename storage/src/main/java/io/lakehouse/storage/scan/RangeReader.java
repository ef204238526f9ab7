package io.lakehouse.storage.scan;

import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanMetrics.Counter;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** Walks the unpruned ranges of one row group, a window at a time. */
final class RangeReader implements BatchReader {
    /** Windows of very wide rows are cut to about this many bytes. */
    private static final long MAX_WINDOW_BYTES = 4L << 20;

    private final SelectiveReader selective;
    private final FileColumns columns;
    private final RowRanges ranges;
    private final long @Nullable [] deleted;
    private final int maxWindowSize;
    private final ScanMetrics metrics;
    private int range;
    private int row;

    /** Bit {@code i} of {@code deleted} stands for row {@code i} of the row group. */
    RangeReader(
            SelectiveReader selective,
            FileColumns columns,
            RowRanges ranges,
            long @Nullable [] deleted,
            long bytesPerRow,
            ScanMetrics metrics) {
        this.selective = selective;
        this.columns = columns;
        this.ranges = ranges;
        this.deleted = deleted;
        this.maxWindowSize = (int) Math.min(Batch.TARGET_SIZE, 1 + MAX_WINDOW_BYTES / Math.max(1, bytesPerRow));
        this.metrics = metrics;
    }

    @Override
    public @Nullable Batch next() {
        while (range < ranges.size()) {
            skipTo(ranges.start(range));
            int size = Math.min(maxWindowSize, ranges.end(range) - row);
            selective.startWindow(size);
            if (deleted != null) {
                metrics.add(Counter.ROWS_DELETED, selective.mask(deleted, row));
            }
            Batch batch = selective.read(columns.readers());
            row += size;
            if (row == ranges.end(range)) {
                range++;
            }
            if (batch != null) {
                metrics.add(Counter.ROWS_RETURNED, batch.size());
                return batch;
            }
        }
        return null;
    }

    private void skipTo(int start) {
        if (row < start) {
            for (ColumnReader reader : columns.readers()) {
                reader.skip(start - row);
            }
            row = start;
        }
    }

    @Override
    public void close() {
        columns.close();
    }
}
