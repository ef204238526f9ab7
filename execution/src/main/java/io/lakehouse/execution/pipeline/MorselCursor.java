package io.lakehouse.execution.pipeline;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One lane of a stage and the morsel that it is reading. The lane is made when it is first needed. */
final class MorselCursor implements BatchReader {
    private final Stage stage;
    private @Nullable LongFunction<BatchReader> lane;
    private @Nullable BatchReader reader;

    MorselCursor(Stage stage) {
        this.stage = stage;
    }

    boolean isOpen() {
        return reader != null;
    }

    void open(long morsel) {
        if (lane == null) {
            lane = stage.lanes().get();
        }
        reader = lane.apply(morsel);
    }

    /** The open morsel's next batch. At its end it is closed. */
    @Override
    public @Nullable Batch next() {
        Batch batch = requireNonNull(reader).next();
        if (batch == null) {
            close();
        }
        return batch;
    }

    @Override
    public void close() {
        BatchReader open = reader;
        reader = null;
        if (open != null) {
            open.close();
        }
    }
}
