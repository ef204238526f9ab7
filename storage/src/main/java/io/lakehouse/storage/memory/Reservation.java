package io.lakehouse.storage.memory;

/** The bytes that one holder has reserved of an account. Thread-safe. */
public final class Reservation implements AutoCloseable {
    private final MemoryAccount account;
    private long bytes;

    public Reservation(MemoryAccount account) {
        this.account = account;
    }

    /** Grows or shrinks to this size, or returns false and stays as it was. */
    public synchronized boolean tryResize(long newBytes) {
        if (newBytes > bytes && !account.tryReserve(newBytes - bytes)) {
            return false;
        }
        if (newBytes < bytes) {
            account.release(bytes - newBytes);
        }
        bytes = newBytes;
        return true;
    }

    /** Releases everything. The reservation may grow again afterwards. */
    @Override
    public void close() {
        tryResize(0);
    }
}
