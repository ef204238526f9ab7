package io.lakehouse.storage.plain.stream;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The batches of another reader, each changed by a function. */
public record MappedBatches(BatchReader source, UnaryOperator<Batch> change) implements BatchReader {
    @Override
    public @Nullable Batch next() {
        Batch batch = source.next();
        return batch == null ? null : change.apply(batch);
    }

    @Override
    public void close() {
        source.close();
    }
}
