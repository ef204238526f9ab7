package io.lakehouse.planner.api;

import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT whose rows arrive in portions, between which the session is free for other work. If it began outside a
 * transaction it has one of its own, and else it is part of that one. Used by one thread at a time.
 */
public interface Load extends AutoCloseable {
    /** The columns that are given values, in the order of those values. */
    Schema columns();

    /** A value as INSERT would store it in one of the {@link #columns}. */
    @Nullable
    Object convert(int column, Parameter value);

    /** Writes batches of the {@link #columns} to files. */
    void write(List<Batch> rows);

    /** Commits its own transaction, if it has one. */
    void finish();

    /** Rolls back its own transaction, unless that was committed. */
    @Override
    void close();
}
