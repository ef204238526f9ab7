package io.lakehouse.execution.memory;

import java.util.ArrayList;
import java.util.List;

/**
 * The heap that statements may keep, however many connections run them. Thread-safe.
 *
 * <p>Memory is either <em>reserved</em>, and held until its owner lets go, or <em>evictable</em>, and moved to disk as
 * soon as the room is needed. Accounts that were opened with the same limit share that limit, and all accounts
 * together stay within the budget's own.
 */
public final class MemoryBudget {
    private static final double DEFAULT_HEAP_SHARE = 0.5;
    /** The rest is left for batches in flight, file buffers and the collector. */
    private static final double MAX_HEAP_SHARE = 0.75;

    private static final long HEAP_BYTES_PER_THREAD = 128 << 20;
    private static final int MIN_THREADS = 2;

    private static final MemoryBudget SHARED =
            new MemoryBudget(Runtime.getRuntime().maxMemory());

    private final long heapBytes;
    private final List<QueryMemory> accounts = new ArrayList<>();

    MemoryBudget(long heapBytes) {
        this.heapBytes = heapBytes;
    }

    /** The budget of this JVM. */
    public static MemoryBudget shared() {
        return SHARED;
    }

    /** The limit of connections that do not set {@code memory_limit}. */
    public long defaultLimit() {
        return (long) (heapBytes * DEFAULT_HEAP_SHARE);
    }

    /**
     * How many threads of one statement the heap can bear, given that their batches and file pages are not reserved.
     */
    public int maxThreads() {
        return (int) Math.max(MIN_THREADS, heapBytes / HEAP_BYTES_PER_THREAD);
    }

    /** Opens an account for one statement, which must close it. A limit that the heap cannot bear is lowered. */
    public synchronized QueryMemory open(long limit) {
        QueryMemory account = new QueryMemory(this, Math.min(limit, (long) (heapBytes * MAX_HEAP_SHARE)));
        accounts.add(account);
        return account;
    }

    /** The bytes, reserved or evictable, of all open accounts. */
    public synchronized long usedBytes() {
        return accounts.stream().mapToLong(QueryMemory::usedBytes).sum();
    }

    synchronized void remove(QueryMemory account) {
        accounts.remove(account);
    }

    /** What could still be reserved within a share of the limits, if everything evictable went to disk. */
    synchronized long reservable(QueryMemory account, double share) {
        long sameLimit = 0;
        long all = 0;
        for (QueryMemory other : accounts) {
            all += other.reservedBytes();
            sameLimit += other.limit() == account.limit() ? other.reservedBytes() : 0;
        }
        return Math.min((long) (account.limit() * share) - sameLimit, (long) (overallLimit(account) * share) - all);
    }

    synchronized boolean tryReserve(QueryMemory account, long bytes, double share) {
        if (bytes > reservable(account, share)) {
            return false;
        }
        account.addReserved(bytes);
        return true;
    }

    /** Evicts until the limits hold or nothing is left to evict. The account's own data goes first. */
    void makeRoom(QueryMemory account) {
        if (excess(account) <= 0) {
            return;
        }
        account.evict(excess(account));
        for (QueryMemory other : othersSharingWith(account)) {
            long excess = excess(account);
            if (excess <= 0) {
                return;
            }
            other.evictForOthers(excess);
        }
    }

    private synchronized List<QueryMemory> othersSharingWith(QueryMemory account) {
        boolean overallExceeded = usedBytes() > overallLimit(account);
        return accounts.stream()
                .filter(other -> !other.equals(account) && (overallExceeded || other.limit() == account.limit()))
                .toList();
    }

    private synchronized long excess(QueryMemory account) {
        long sameLimit = 0;
        long all = 0;
        for (QueryMemory other : accounts) {
            all += other.usedBytes();
            sameLimit += other.limit() == account.limit() ? other.usedBytes() : 0;
        }
        return Math.max(sameLimit - account.limit(), all - overallLimit(account));
    }

    private long overallLimit(QueryMemory account) {
        return Math.max(account.limit(), defaultLimit());
    }
}
