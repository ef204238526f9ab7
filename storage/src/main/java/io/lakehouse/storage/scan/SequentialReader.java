package io.lakehouse.storage.scan;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens sources one at a time, and reads each to its end. */
final class SequentialReader implements BatchReader {
    private final Supplier<Optional<BatchReader>> opener;
    private @Nullable BatchReader current;
    private boolean closed;

    <T> SequentialReader(Iterator<T> sources, Function<T, BatchReader> open) {
        opener = () -> sources.hasNext() ? Optional.of(open.apply(sources.next())) : Optional.empty();
    }

    @Override
    public @Nullable Batch next() {
        while (!closed) {
            Batch batch = current == null ? null : current.next();
            if (batch != null) {
                return batch;
            }
            closeCurrent();
            current = opener.get().orElse(null);
            closed = current == null;
        }
        return null;
    }

    @Override
    public void close() {
        closed = true;
        closeCurrent();
    }

    private void closeCurrent() {
        BatchReader reader = current;
        current = null;
        if (reader != null) {
            reader.close();
        }
    }
}
