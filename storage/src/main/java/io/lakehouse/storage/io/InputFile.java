package io.lakehouse.storage.io;

/** An open file that never changes. Reads are positional, so threads may share one. Failures name the file. */
public interface InputFile extends AutoCloseable {
    String location();

    long length();

    /** Fills the range of the buffer. A file that ends too early is {@code CORRUPT_DATA}. */
    void readFully(long position, byte[] buffer, int offset, int length);

    @Override
    void close();
}
