package io.lakehouse.execution.memory;

/** The memory reserved for one structure, which follows its size. Used by one thread at a time. */
public final class Reservation implements AutoCloseable {
    /** A structure needs about a batch to make any progress, so this much is granted even when the budget is spent. */
    private static final long WORKING_SET_BYTES = 1 << 20;

    /** One that can spill gets less when the limit is small. */
    private static final int WORKING_SETS_PER_LIMIT = 8;

    private final QueryMemory memory;
    private final String purpose;
    private long bytes;

    Reservation(QueryMemory memory, String purpose) {
        this.memory = memory;
        this.purpose = purpose;
    }

    /** Changes the size if the budget has room. On false nothing changed, and the caller should spill. */
    public boolean tryResize(long newBytes) {
        if (newBytes <= Math.max(bytes, Math.min(WORKING_SET_BYTES, memory.limit() / WORKING_SETS_PER_LIMIT))) {
            resize(newBytes);
            return true;
        }
        if (!memory.tryReserve(newBytes - bytes)) {
            return false;
        }
        bytes = newBytes;
        return true;
    }

    /** Changes the size of a structure that cannot spill, or fails with {@code OUT_OF_MEMORY}. */
    public void resize(long newBytes) {
        if (newBytes <= bytes) {
            memory.release(bytes - newBytes);
        } else if (newBytes <= WORKING_SET_BYTES) {
            memory.overdraw(newBytes - bytes);
        } else {
            memory.reserve(newBytes - bytes, purpose);
        }
        bytes = newBytes;
    }

    /** Gives everything back. The reservation may be used again. */
    @Override
    public void close() {
        resize(0);
    }
}
