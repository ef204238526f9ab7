package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import org.jspecify.annotations.Nullable;

/**
 * One row of a manifest, with everything that it inherits from the manifest list filled in.
 *
 * @param dataSequenceNumber decides which deletes apply
 * @param fileSequenceNumber that of the commit that added the file; old writers did not keep it
 * @param firstRowId the id of a data file's first row; null without row lineage, or until a manifest list assigns it
 */
public record ManifestEntry(
        Status status,
        long snapshotId,
        long dataSequenceNumber,
        @Nullable Long fileSequenceNumber,
        @Nullable Long firstRowId,
        ContentFile file) {
    /** What the snapshot that wrote the manifest did with the file. */
    public enum Status {
        EXISTING(0),
        ADDED(1),
        DELETED(2);

        private final int code;

        Status(int code) {
            this.code = code;
        }

        int code() {
            return code;
        }

        static Status of(int code) {
            return switch (code) {
                case 0 -> EXISTING;
                case 1 -> ADDED;
                case 2 -> DELETED;
                default -> throw new LakehouseException(ErrorCode.CORRUPT_DATA, "an entry has the status " + code);
            };
        }
    }

    public static ManifestEntry added(long snapshotId, long sequenceNumber, ContentFile file) {
        return new ManifestEntry(Status.ADDED, snapshotId, sequenceNumber, sequenceNumber, null, file);
    }

    public boolean isLive() {
        return status != Status.DELETED;
    }

    /** This entry as a later manifest carries it over. */
    public ManifestEntry asExisting() {
        return new ManifestEntry(Status.EXISTING, snapshotId, dataSequenceNumber, fileSequenceNumber, firstRowId, file);
    }

    public ManifestEntry asDeletedBy(long deletingSnapshotId) {
        return new ManifestEntry(
                Status.DELETED, deletingSnapshotId, dataSequenceNumber, fileSequenceNumber, firstRowId, file);
    }

    public ManifestEntry withFile(ContentFile newFile) {
        return new ManifestEntry(status, snapshotId, dataSequenceNumber, fileSequenceNumber, firstRowId, newFile);
    }
}
