package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.BatchReader;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows of a stream whose numbers are in a set. */
final class ChosenRows implements BatchReader {
    private final BatchReader source;
    private final BitSet chosen;
    private int first;

    /** The stream's rows are numbered from {@code first}. */
    ChosenRows(BatchReader source, BitSet chosen, int first) {
        this.source = source;
        this.chosen = chosen;
        this.first = first;
    }

    @Override
    public @Nullable Batch next() {
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            int from = first;
            first += batch.size();
            if (batch.size() > 0 && chosen.nextClearBit(from) >= first) {
                return batch;
            }
            int[] rows = new int[batch.size()];
            int count = 0;
            for (int row = chosen.nextSetBit(from); row >= 0 && row < first; row = chosen.nextSetBit(row + 1)) {
                rows[count++] = row - from;
            }
            if (count > 0) {
                return batch.gather(rows, count);
            }
        }

        return null;
    }

    @Override
    public void close() {
        source.close();
    }

    /** Appends all the chosen rows, and closes the stream. */
    void drainTo(BatchBuilder target) {
        try (source) {
            for (Batch batch = next(); batch != null; batch = next()) {
                target.appendAll(batch);
            }
        }
    }
}
