package io.lakehouse.storage.snapshot;

import java.util.concurrent.atomic.AtomicLongArray;

/** What one scan considered and skipped. Thread-safe. */
public final class ScanMetrics {
    /** Each total includes what was skipped of it, but not the contents of what was skipped at a higher level. */
    public enum Counter {
        MANIFESTS,
        MANIFESTS_SKIPPED,
        FILES,
        FILES_SKIPPED,
        ROW_GROUPS,
        ROW_GROUPS_SKIPPED,
        /** The rows of the row groups and streams that were not skipped. */
        ROWS,
        ROWS_SKIPPED_BY_PAGE,
        /** Hidden by position deletes and deletion vectors. */
        ROWS_DELETED,
        ROWS_RETURNED
    }

    private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);

    @SuppressWarnings("EnumOrdinal") // The array is private and sized by the enum.
    public void add(Counter counter, long amount) {
        counts.addAndGet(counter.ordinal(), amount);
    }

    @SuppressWarnings("EnumOrdinal") // The array is private and sized by the enum.
    public long get(Counter counter) {
        return counts.get(counter.ordinal());
    }
}
