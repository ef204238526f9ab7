package io.lakehouse.storage.sort;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs, which hold no resources of their own. Where keys tie, the earlier run comes first. */
final class MergingReader implements BatchReader {
    private final PriorityQueue<Cursor> cursors = new PriorityQueue<>(MergingReader::compare);
    private final List<DataType> types;
    private final int batchSize;

    MergingReader(List<BatchReader> runs, List<DataType> types, int batchSize) {
        this.types = types;
        this.batchSize = batchSize;
        for (int rank = 0; rank < runs.size(); rank++) {
            enqueueNext(runs.get(rank), rank);
        }
    }

    @Override
    public @Nullable Batch next() {
        if (cursors.isEmpty()) {
            return null;
        }
        BatchBuilder merged = new BatchBuilder(types, batchSize);
        while (merged.size() < batchSize && !cursors.isEmpty()) {
            Cursor least = cursors.remove();
            Cursor rival = cursors.peek();
            int from = least.row;
            int limit = Math.min(least.batch.size(), from + batchSize - merged.size());
            do {
                least.row++;
            } while (least.row < limit && (rival == null || compare(least, rival) < 0));
            merged.appendRange(least.batch, from, least.row - from);
            if (least.row < least.batch.size()) {
                cursors.add(least);
            } else {
                enqueueNext(least.run, least.rank);
            }
        }
        return merged.build();
    }

    private void enqueueNext(BatchReader run, int rank) {
        Batch batch = run.next();
        if (batch != null) {
            cursors.add(new Cursor(run, rank, batch));
        }
    }

    private static int compare(Cursor left, Cursor right) {
        int order = KeyEncoder.compare(left.keys, left.row, right.keys, right.row);
        return order != 0 ? order : Integer.compare(left.rank, right.rank);
    }

    @Override
    public void close() {
        cursors.clear();
    }

    /** A place in one batch of a run. */
    private static final class Cursor {
        final BatchReader run;
        final int rank;
        final Batch batch;
        final BytesVector keys;
        int row;

        Cursor(BatchReader run, int rank, Batch batch) {
            this.run = run;
            this.rank = rank;
            this.batch = batch;
            this.keys = ExternalSorter.keys(batch);
        }
    }
}
