package io.lakehouse.storage.iceberg.metadata;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A branch or a tag. Where a limit on retention is null, the table's properties give it.
 *
 * @param maxRefAgeMillis the age of its snapshot at which the reference itself expires
 */
public record SnapshotRef(
        long snapshotId,
        boolean isBranch,
        @Nullable Long minSnapshotsToKeep,
        @Nullable Long maxSnapshotAgeMillis,
        @Nullable Long maxRefAgeMillis) {
    public static final String MAIN = "main";

    public static SnapshotRef branch(long snapshotId) {
        return new SnapshotRef(snapshotId, true, null, null, null);
    }

    public static SnapshotRef tag(long snapshotId) {
        return new SnapshotRef(snapshotId, false, null, null, null);
    }

    public SnapshotRef movedTo(long newSnapshotId) {
        return new SnapshotRef(newSnapshotId, isBranch, minSnapshotsToKeep, maxSnapshotAgeMillis, maxRefAgeMillis);
    }

    public SnapshotRef withMaxAge(Duration age) {
        return new SnapshotRef(snapshotId, isBranch, minSnapshotsToKeep, maxSnapshotAgeMillis, age.toMillis());
    }

    /** {@code branch} or {@code tag}. */
    public String type() {
        return isBranch ? "branch" : "tag";
    }
}
