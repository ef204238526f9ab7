package io.lakehouse.storage.write;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.vector.Batch;

/**
 * What a format that names rows by file and position gives to {@link FileWriteSession}: one branch of one table, as
 * it was when the session began. Creating one does no I/O and refuses nothing.
 */
public interface FileTarget {
    /** The snapshot that the session starts from, all of it {@link FileTask}s; empty if the table is staged. */
    Snapshot base();

    /** Whether the commit creates or replaces the table. It is then made even with no rows, and is never checked. */
    boolean isStaged();

    /** Fails, with the reason, if the table cannot be written in this way. */
    void checkWritable(WriteKind kind);

    /** Whether this kind of write rewrites the files that lose rows, rather than masking positions. */
    boolean copiesOnWrite(WriteKind kind);

    /** Whether the commit needs {@link FileChanges#rowChanges}. */
    default boolean reportsRowChanges() {
        return false;
    }

    /** Inserted rows with the values that the table itself gives, such as those of identity columns. Thread-safe. */
    default Batch complete(Batch rows) {
        return rows;
    }

    FileLayout layout();

    /** How the session reads back a file that it has written and not yet committed. */
    FileTask task(NewFile file);

    /** Reads the newest version. Fails with {@code COMMIT_CONFLICT} if it is no longer the same table. */
    Head head();

    /** The newest version of the branch. */
    interface Head {
        /** {@link #base} itself, the same object, if nothing that matters was committed since. */
        Snapshot snapshot();

        /**
         * Writes the metadata and delete files that apply the changes to this version. The session has checked that
         * the schema has at most gained columns, and that every file named is still there with the same deletes; the
         * format checks whatever else must not have changed.
         */
        Attempt prepare(FileChanges changes);
    }
}
