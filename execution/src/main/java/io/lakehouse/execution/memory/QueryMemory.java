package io.lakehouse.execution.memory;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.memory.MemoryAccount;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One statement's account with the {@link MemoryBudget}. Closing it gives back whatever it still holds. Thread-safe.
 */
public final class QueryMemory implements MemoryAccount, AutoCloseable {
    /** Those who could spill instead leave the rest of the limit to those who cannot. */
    private static final double OPTIONAL_SHARE = 0.75;

    private final MemoryBudget budget;
    private final long limit;
    private final AtomicLong reserved = new AtomicLong();
    private final AtomicLong evictable = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();
    private volatile @Nullable Evictable evictor;

    QueryMemory(MemoryBudget budget, long limit) {
        this.budget = budget;
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    /** An empty reservation. The purpose completes the sentence "Not enough memory for ...". */
    public Reservation newReservation(String purpose) {
        return new Reservation(this, purpose);
    }

    /** The most that {@link #tryReserve} would grant now. */
    public long availableBytes() {
        return Math.max(0, budget.reservable(this, OPTIONAL_SHARE));
    }

    @Override
    public boolean tryReserve(long bytes) {
        return tryReserve(bytes, OPTIONAL_SHARE);
    }

    @Override
    public void reserve(long bytes) {
        reserve(bytes, "this statement");
    }

    void reserve(long bytes, String purpose) {
        if (!tryReserve(bytes, 1)) {
            throw new LakehouseException(
                    ErrorCode.OUT_OF_MEMORY,
                    "Not enough memory for " + purpose + ": it needs " + ByteSizes.format(bytes)
                            + " more, and memory_limit is " + ByteSizes.format(limit)
                            + " for all running statements. Raise memory_limit, and the JVM's heap if need be");
        }
    }

    /** Reserves bytes even beyond the limit. */
    void overdraw(long bytes) {
        addReserved(bytes);
        budget.makeRoom(this);
    }

    private boolean tryReserve(long bytes, double share) {
        if (!budget.tryReserve(this, bytes, share)) {
            return false;
        }
        budget.makeRoom(this);
        return true;
    }

    @Override
    public void release(long bytes) {
        reserved.addAndGet(-bytes);
    }

    /** Names the owner of this account's evictable bytes. */
    public void evictWith(Evictable owner) {
        evictor = owner;
    }

    /** Counts data that is evictable. It may be evicted before this returns, so the caller must hold no lock. */
    public void addEvictable(long bytes) {
        evictable.addAndGet(bytes);
        budget.makeRoom(this);
        notePeak();
    }

    public void removeEvictable(long bytes) {
        evictable.addAndGet(-bytes);
    }

    public long peakBytes() {
        return peak.get();
    }

    long reservedBytes() {
        return reserved.get();
    }

    long usedBytes() {
        return reserved.get() + evictable.get();
    }

    void addReserved(long bytes) {
        reserved.addAndGet(bytes);
        notePeak();
    }

    private void notePeak() {
        peak.accumulateAndGet(Math.min(limit, usedBytes()), Math::max);
    }

    void evict(long bytes) {
        Evictable owner = evictor;
        if (owner != null && bytes > 0) {
            owner.evict(bytes);
        }
    }

    /** As {@link #evict}, except that trouble with this statement's disk does not fail the statement that asked. */
    void evictForOthers(long bytes) {
        try {
            evict(bytes);
        } catch (LakehouseException e) {
            // The data stays in memory, and this statement meets the same error when it next has to evict.
        }
    }

    @Override
    public void close() {
        budget.remove(this);
    }
}
