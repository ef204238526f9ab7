package io.lakehouse.storage.sort;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import java.util.function.Function;

/**
 * An order of rows. Thread-safe.
 *
 * @param directions one for each key; none if rows stay as they come
 * @param values computes the keys of a batch
 */
public record RowOrder(List<KeyEncoder.Direction> directions, Function<Batch, List<Vector>> values) {
    public static final RowOrder NONE = new RowOrder(List.of(), rows -> List.of());

    public boolean isSorted() {
        return !directions.isEmpty();
    }
}
