package io.lakehouse.storage.io;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** An open file that never changes. Reads are positional, so threads may share one. Failures name the file. */
public interface InputFile extends AutoCloseable {
    String location();

    long length();

    /** Fills the range of the buffer. A file that ends too early is {@code CORRUPT_DATA}. */
    void readFully(long position, byte[] buffer, int offset, int length);

    /**
     * Tells which parts will be read soon, so that a remote file can fetch them early and in few requests. Never
     * waits or fails; a part that cannot be fetched fails when it is read.
     */
    default void prefetch(List<ByteRange> ranges) {}

    /** For a remote file, its store's {@linkplain ObjectStore#background threads for waiting}. */
    default Optional<Executor> background() {
        return Optional.empty();
    }

    /** Whether no other content ever has this location, so that what was read of it once need not be checked. */
    default boolean hasUniqueName() {
        return false;
    }

    @Override
    void close();
}
