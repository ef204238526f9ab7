package io.lakehouse.storage.scan;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.function.Consumer;

/** A share of a scan, about one row group, that any thread may read. It holds no resources until it is opened. */
public interface Split {
    /** The matching rows in their stored order. No batch is empty. */
    default BatchReader open() {
        return open(Filter.TRUE);
    }

    /**
     * As {@link #open()}, but may leave out rows that fail the hint, such as the present threshold of a top-N.
     *
     * @param hint prunes files, row groups and pages, and is not applied to single rows
     */
    BatchReader open(Filter hint);

    default void forEachBatch(Consumer<Batch> action) {
        try (BatchReader reader = open()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                action.accept(batch);
            }
        }
    }
}
