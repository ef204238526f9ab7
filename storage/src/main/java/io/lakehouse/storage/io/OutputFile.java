package io.lakehouse.storage.io;

/** A new file, written from start to end by one thread at a time. */
public interface OutputFile extends AutoCloseable {
    String location();

    /** The number of bytes written so far. */
    long position();

    void write(byte[] buffer, int offset, int length);

    /** Makes the file and its name durable. */
    void finish();

    /** Discards the file unless {@link #finish} succeeded, so an error never leaves a short file behind. */
    @Override
    void close();
}
