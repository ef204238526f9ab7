package io.lakehouse.storage.iceberg.produce;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the delete files that can no longer hide any row. */
public final class UnusedDeletes {
    private UnusedDeletes() {}

    /**
     * Those that apply to no data file of the snapshot but the ones that are being removed. Files that are added later
     * are newer than every delete, so they need none.
     */
    public static List<ContentFile> in(IcebergSnapshot snapshot, Set<String> removedDataFiles) {
        List<ContentFile> deletes = snapshot.manifestFiles().stream()
                .filter(manifest -> manifest.holdsDeletes()
                        && snapshot.manifests().spec(manifest.specId()).isTyped())
                .flatMap(snapshot.manifests()::liveEntries)
                .map(ManifestEntry::file)
                .toList();
        if (deletes.isEmpty()) {
            return deletes;
        }
        Set<String> used = new HashSet<>();
        for (ScanTask task : snapshot.planFiles(Filter.TRUE, new ScanMetrics())) {
            if (!removedDataFiles.contains(task.location())) {
                used.addAll(((FileTask) task).deletes().identity());
            }
        }
        return deletes.stream().filter(file -> !used.contains(file.identity())).toList();
    }
}
