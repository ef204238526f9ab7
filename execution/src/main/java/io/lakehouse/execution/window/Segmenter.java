package io.lakehouse.execution.window;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.spill.PageWriter;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds where partitions and peer groups start in sorted rows, and cuts the rows into segments. */
final class Segmenter implements AutoCloseable {
    private static final int MIN_SEGMENT_ROWS = 8 * Batch.TARGET_SIZE;

    private final QueryContext context;
    private final Changes partitions;
    private final Changes peers;
    private final Reservation reservation;
    private final List<Segment> segments = new ArrayList<>();
    private long totalRows;

    private PageWriter pages;
    private BitSet partitionStarts = new BitSet();
    private BitSet peerStarts = new BitSet();
    private int rowCount;

    Segmenter(QueryContext context, List<Integer> partitionColumns, List<Integer> orderColumns) {
        this.context = context;
        partitions = new Changes(partitionColumns);
        peers = new Changes(orderColumns);
        reservation = context.memory().newReservation("the partitions of a window");
        pages = new PageWriter(context.pages());
    }

    void add(Batch batch) {
        if (batch.size() >= Integer.MAX_VALUE - rowCount) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "A window's partition has more than 2 billion rows");
        }
        partitions.advance(batch);
        peers.advance(batch);
        int from = 0;
        for (int row = 0; row < batch.size(); row++) {
            boolean newPartition = partitions.changesAt(row);
            if (newPartition && rowCount >= MIN_SEGMENT_ROWS) {
                pages.add(batch.slice(from, row - from));
                from = row;
                endSegment();
            }
            if (newPartition) {
                partitionStarts.set(rowCount);
            }
            if (newPartition || peers.changesAt(row)) {
                peerStarts.set(rowCount);
            }
            rowCount++;
        }
        pages.add(batch.slice(from, batch.size() - from));
        totalRows += batch.size();
        reservation.resize(2 * totalRows / Byte.SIZE);
    }

    private void endSegment() {
        partitionStarts.set(rowCount);
        peerStarts.set(rowCount);
        segments.add(new Segment(pages.finish(), partitionStarts, peerStarts, context.cancellation()));
        pages = new PageWriter(context.pages());
        partitionStarts = new BitSet();
        peerStarts = new BitSet();
        rowCount = 0;
    }

    List<Segment> finish() {
        if (rowCount > 0) {
            endSegment();
        }
        return segments;
    }

    @Override
    public void close() {
        segments.forEach(Segment::free);
        reservation.close();
    }

    /** Tells where some columns differ from the row before, across batches. */
    private static final class Changes {
        private final List<Integer> columns;
        private @Nullable BytesVector previous;
        private @Nullable BytesVector current;

        Changes(List<Integer> columns) {
            this.columns = columns;
        }

        void advance(Batch batch) {
            previous = current;
            current = KeyEncoder.SQL.encode(batch.project(columns));
        }

        boolean changesAt(int row) {
            BytesVector keys = requireNonNull(current);
            if (row > 0) {
                return KeyEncoder.compare(keys, row - 1, keys, row) != 0;
            }
            return previous == null || KeyEncoder.compare(previous, previous.size() - 1, keys, 0) != 0;
        }
    }
}
