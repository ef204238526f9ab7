package io.lakehouse.storage.plain.stream;

import io.lakehouse.storage.vector.Batch;

/** A file that is being written from batches, by one thread. */
public interface Export extends AutoCloseable {
    void write(Batch batch);

    /** Puts the file in place. */
    void finish();

    /** Discards the file unless it was finished. */
    @Override
    void close();
}
