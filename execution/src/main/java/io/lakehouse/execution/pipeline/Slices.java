package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Reads a known number of rows a batch at a time. */
public final class Slices implements MorselReader {
    private final int rowCount;
    private final int batchRows;
    private final Source source;
    private int position;

    /** Makes the batch for a range of rows. */
    @FunctionalInterface
    public interface Source {
        Batch read(int from, int count);
    }

    public Slices(int rowCount, int batchRows, Source source) {
        this.rowCount = rowCount;
        this.batchRows = batchRows;
        this.source = source;
    }

    public static Slices of(int rowCount, Source source) {
        return new Slices(rowCount, Batch.TARGET_SIZE, source);
    }

    /** A stage with a morsel for each batch. */
    public static Stage stage(int rowCount, int batchRows, Source source) {
        return Stage.ofBatches(((long) rowCount + batchRows - 1) / batchRows, morsel -> {
            int from = (int) morsel * batchRows;
            return source.read(from, Math.min(batchRows, rowCount - from));
        });
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(batchRows, rowCount - position);
        position += count;
        return count == 0 ? null : source.read(position - count, count);
    }
}
