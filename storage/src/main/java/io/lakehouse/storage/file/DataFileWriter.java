package io.lakehouse.storage.file;

import io.lakehouse.storage.vector.Batch;
import java.util.Map;

/**
 * Writes one data file.
 *
 * <p>Thread-safe. Rows are buffered, and stored in the order of the calls to {@link #write}. The call that fills a row
 * group encodes it without holding a lock, so threads that share a writer encode its row groups side by side. An idle
 * writer holds nothing but its buffered rows and the footer so far.
 */
public interface DataFileWriter extends AutoCloseable {
    /** Adds rows whose columns are the schema's, in order. A null in a required field is refused. */
    void write(Batch batch);

    /** The heap held by rows that are not in the file yet. */
    long bufferedBytes();

    /** Ends the present row group early, to free {@link #bufferedBytes}. */
    void flush();

    /** About how long the file would be if it were finished now. */
    long estimatedLength();

    /** Completes the file and makes it durable. Every call to {@link #write} must have returned. */
    default WrittenFile finish() {
        return finish(Map.of());
    }

    /** As {@link #finish()}, with key-value metadata that was not known at the start. */
    WrittenFile finish(Map<String, String> metadata);

    /** Discards the file unless {@link #finish} succeeded. */
    @Override
    void close();
}
