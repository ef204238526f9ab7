package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.BatchReader;

/** A reader that holds nothing which the end of its operator does not free. */
@FunctionalInterface
public interface MorselReader extends BatchReader {
    @Override
    default void close() {}
}
