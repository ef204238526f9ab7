package io.lakehouse.storage.memory;

/** A share of a memory budget. Whoever keeps data beyond one batch reserves it here first. Thread-safe. */
public interface MemoryAccount {
    /** Reserves the bytes if the budget has room. On false the caller should spill or flush. */
    boolean tryReserve(long bytes);

    /** Reserves bytes that the caller cannot do without, or fails with {@code OUT_OF_MEMORY}. */
    void reserve(long bytes);

    void release(long bytes);

    /** An account that never refuses, for callers that have no budget. */
    static MemoryAccount unlimited() {
        return UnlimitedAccount.INSTANCE;
    }
}
