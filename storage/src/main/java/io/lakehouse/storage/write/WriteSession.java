package io.lakehouse.storage.write;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.work.WorkContext;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One transaction's dealings with one table: a fixed snapshot, what was read of it, and pending changes that are
 * published in one step. Opening a session costs nothing and is never refused, so a transaction opens one when it first
 * touches a table, even just to read. Used by one thread at a time.
 */
public interface WriteSession extends AutoCloseable {
    /**
     * The session's snapshot with the changes of every finished write; later writes do not alter it. Every scan of it
     * is recorded as a read. Row handles must come from a snapshot of this session.
     */
    Snapshot snapshot();

    /** Starts one statement's changes; one at a time. Fails if the table cannot be written in that way. */
    Write begin(WriteKind kind, WorkContext context);

    /** False as long as no write has touched a row, unless the session creates or replaces the table. */
    boolean hasChanges();

    /** Gives an action that undoes every write finished after this call. */
    Runnable savepoint();

    /**
     * Publishes the changes, if there are any, and ends the session. After {@code COMMIT_CONFLICT} nothing was
     * committed. After {@code COMMIT_UNKNOWN} every file is kept.
     */
    void commit();

    /**
     * As {@link #commit()}, but the publisher drives the attempts, which it may join with those of other tables. It
     * returns, or fails, as {@link CommitLoop#commit} does. Only for catalogs that commit tables together.
     */
    default void commit(Consumer<Supplier<Attempt>> publisher) {
        throw new UnsupportedOperationException("This commit cannot be joined with another");
    }

    /** Ends the session, and deletes its files unless they were or may have been committed. */
    @Override
    void close();
}
