package io.lakehouse.storage.vector;

import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A stream of batches, read by one thread at a time. */
public interface BatchReader extends AutoCloseable {
    /** The next batch, or null at the end. */
    @Nullable
    Batch next();

    /** Stops early if need be, and frees what the stream holds. May be called more than once. */
    @Override
    void close();

    /** This stream with each batch changed. Closing that stream closes this one. */
    default BatchReader map(UnaryOperator<Batch> change) {
        BatchReader source = this;
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                Batch batch = source.next();
                return batch == null ? null : change.apply(batch);
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }

    static BatchReader of(List<Batch> batches) {
        Iterator<Batch> iterator = batches.iterator();
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return iterator.hasNext() ? iterator.next() : null;
            }

            @Override
            public void close() {}
        };
    }
}
