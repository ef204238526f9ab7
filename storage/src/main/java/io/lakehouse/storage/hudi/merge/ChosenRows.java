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
            int[] rows = chosen.get(first, first + batch.size()).stream().toArray();
            first += batch.size();
            if (rows.length > 0) {
                return rows.length == batch.size() ? batch : batch.gather(rows, rows.length);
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
