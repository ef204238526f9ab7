package io.lakehouse.storage.iceberg.store;

import io.lakehouse.storage.commit.Attempt;
import java.util.Optional;

/** Keeps track of one table's current metadata: a directory of numbered files, or a catalog. Thread-safe. */
public interface MetadataStore {
    /** The newest metadata; empty if there is no such table. Writes nothing. */
    Optional<StoredMetadata> load();

    /**
     * One try at a commit. It is published only if the commit's {@linkplain Commit#requirements requirements} hold. A
     * store may be stricter, and let it lose to any commit made since its base.
     */
    Attempt attempt(Commit commit);

    /** Fails with {@code READ_ONLY} if the table's commits are tracked elsewhere. May be slow. */
    void verifyOwnership();

    /** Whether the table's directory also holds files of another table, which would pass for orphans. May be slow. */
    default boolean sharesDirectory(StoredMetadata stored) {
        return false;
    }

    /** Whether a commit may be applied to a version newer than its base, as long as its requirements hold. */
    default boolean commitsOnNewerVersions() {
        return false;
    }
}
