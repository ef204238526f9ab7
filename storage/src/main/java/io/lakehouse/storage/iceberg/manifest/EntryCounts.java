package io.lakehouse.storage.iceberg.manifest;

import java.util.List;
import java.util.stream.LongStream;

/** The files in a manifest and their rows, by status. */
public record EntryCounts(
        int addedFiles, int existingFiles, int deletedFiles, long addedRows, long existingRows, long deletedRows) {
    public static EntryCounts of(List<ManifestEntry> entries) {
        return new EntryCounts(
                (int) rowCounts(entries, ManifestEntry.Status.ADDED).count(),
                (int) rowCounts(entries, ManifestEntry.Status.EXISTING).count(),
                (int) rowCounts(entries, ManifestEntry.Status.DELETED).count(),
                rowCounts(entries, ManifestEntry.Status.ADDED).sum(),
                rowCounts(entries, ManifestEntry.Status.EXISTING).sum(),
                rowCounts(entries, ManifestEntry.Status.DELETED).sum());
    }

    private static LongStream rowCounts(List<ManifestEntry> entries, ManifestEntry.Status status) {
        return entries.stream()
                .filter(entry -> entry.status() == status)
                .mapToLong(entry -> entry.file().recordCount());
    }

    public long liveFiles() {
        return (long) addedFiles + existingFiles;
    }

    public long liveRows() {
        return addedRows + existingRows;
    }
}
