package io.lakehouse.storage.hudi.commit;

/** A table's lock in the hands of one writer. On an object store it can lapse while that writer is paused. */
public interface HeldLock extends AutoCloseable {
    /** Fails with {@code COMMIT_CONFLICT} if the lock has lapsed. */
    void confirm();

    /**
     * Creates the file that completes an instant, unless the lock has lapsed. After any failure but
     * {@code COMMIT_UNKNOWN} the file will never exist.
     *
     * @param path of the file, below the table's directory
     * @param inflight the path of the file that shows the instant to be pending
     */
    void publish(String path, byte[] content, String inflight);

    @Override
    void close();
}
