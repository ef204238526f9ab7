package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a manifest list.
 *
 * @param counts null where a version 1 list lacks any of them
 * @param partitions one for each field of the spec, or none
 */
public record ManifestFile(
        String path,
        long length,
        int specId,
        boolean holdsDeletes,
        long sequenceNumber,
        long minSequenceNumber,
        long addedSnapshotId,
        @Nullable EntryCounts counts,
        List<FieldSummary> partitions,
        @Nullable Long firstRowId) {
    public boolean mayHaveLiveFiles() {
        return counts == null || counts.liveFiles() > 0;
    }

    /** What the list tells of the values of one field of the manifest's spec. */
    public ColumnStatistics partitionStatistics(BoundSpec spec, int index) {
        return partitions.size() == spec.size()
                ? partitions.get(index).statistics(spec.type(index))
                : ColumnStatistics.UNKNOWN;
    }

    public ManifestFile withCounts(EntryCounts newCounts) {
        return with(newCounts, firstRowId);
    }

    public ManifestFile withFirstRowId(@Nullable Long newFirstRowId) {
        return with(counts, newFirstRowId);
    }

    private ManifestFile with(@Nullable EntryCounts newCounts, @Nullable Long newFirstRowId) {
        return new ManifestFile(
                path,
                length,
                specId,
                holdsDeletes,
                sequenceNumber,
                minSequenceNumber,
                addedSnapshotId,
                newCounts,
                partitions,
                newFirstRowId);
    }
}
