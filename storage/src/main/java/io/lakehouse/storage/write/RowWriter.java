package io.lakehouse.storage.write;

import io.lakehouse.storage.vector.Batch;

/**
 * Takes one thread's rows. New rows have the snapshot's visible columns, in order and of their types; a null in a
 * required field at any depth is refused. Handles are batches of the snapshot's handle columns. Naming one row twice
 * within a write fails with {@code CARDINALITY_VIOLATION}, here or when the write finishes.
 */
public interface RowWriter {
    void insert(Batch rows);

    void delete(Batch handles);

    /** Replaces the row that each handle names by the row at the same index. */
    void update(Batch handles, Batch rows);
}
