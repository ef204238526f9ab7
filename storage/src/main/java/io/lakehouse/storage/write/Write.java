package io.lakehouse.storage.write;

import io.lakehouse.storage.filter.Filter;

/** One statement's changes. They join the session at {@link #finish}, or vanish and leave earlier ones intact. */
public interface Write extends AutoCloseable {
    /** A writer for one thread. Thread-safe. */
    RowWriter newWriter();

    /**
     * Deletes the rows that pass the filter, and returns their number. Files that it covers whole are dropped unread.
     * TRUNCATE is this with {@link Filter#TRUE}; INSERT OVERWRITE is this and then inserts. Call it at most once, and
     * not together with deletes or updates by handle. It never affects the rows that this write inserts.
     */
    long deleteWhere(Filter filter);

    /**
     * Rewrites the files that might match the filter and are small or have deletes, or all of them if the clustering
     * asks for an order. Only for {@link WriteKind#OPTIMIZE}.
     */
    Compaction compact(Filter filter, Clustering clustering);

    /** Completes every file, once all calls to the row writers have returned. */
    void finish();

    /** Undoes the write unless {@link #finish} succeeded. */
    @Override
    void close();
}
