package io.lakehouse.storage.memory;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** A budget that remembers how much of it is in use. */
public final class CountingAccount implements MemoryAccount {
    private final long limit;
    private long used;

    public CountingAccount(long limit) {
        this.limit = limit;
    }

    public synchronized long used() {
        return used;
    }

    @Override
    public synchronized boolean tryReserve(long bytes) {
        boolean fits = used + bytes <= limit;
        used += fits ? bytes : 0;
        return fits;
    }

    @Override
    public void reserve(long bytes) {
        if (!tryReserve(bytes)) {
            throw new LakehouseException(ErrorCode.OUT_OF_MEMORY, "Over budget");
        }
    }

    @Override
    public synchronized void release(long bytes) {
        used -= bytes;
    }
}
