package io.lakehouse.storage.iceberg.scan;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.iceberg.deletes.DeleteIndex;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.partition.PartitionPruner;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.snapshot.ScanMetrics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Plans one scan: skips manifests by their partition summaries, then files by their partitions and column bounds, and
 * gives each file its deletes.
 *
 * <p>Deletes are skipped only with their whole partition. So a file has the same deletes whatever the filter, which
 * rewriting it and checking it for conflicts both rely on.
 */
final class ScanPlanner {
    private final IcebergSnapshot snapshot;
    private final Manifests manifests;
    private final DeleteIndex deletes;
    private final Filter filter;
    private final ScanMetrics metrics;
    private final Map<Integer, PartitionPruner> pruners = new HashMap<>();
    private final Map<Partition, Filter> residuals = new HashMap<>();

    ScanPlanner(IcebergSnapshot snapshot, DeleteIndex deletes, Filter filter, ScanMetrics metrics) {
        this.snapshot = snapshot;
        this.manifests = snapshot.manifests();
        this.deletes = deletes;
        this.filter = filter;
        this.metrics = metrics;
    }

    List<DataFileTask> plan() {
        return plan(snapshot.manifestFiles());
    }

    /** Takes some of the snapshot's manifests, with every manifest of deletes among them. */
    List<DataFileTask> plan(List<ManifestFile> all) {
        List<ManifestFile> wanted = all.stream().filter(this::mightMatch).toList();
        metrics.add(ScanMetrics.Counter.MANIFESTS, all.size());
        metrics.add(ScanMetrics.Counter.MANIFESTS_SKIPPED, all.size() - wanted.size());
        manifests.prefetch(wanted);
        wanted.stream().filter(ManifestFile::holdsDeletes).forEach(this::indexDeletes);
        List<DataFileTask> tasks = new ArrayList<>();
        wanted.stream().filter(manifest -> !manifest.holdsDeletes()).forEach(manifest -> planFiles(manifest, tasks));
        return tasks;
    }

    private boolean mightMatch(ManifestFile manifest) {
        BoundSpec spec = manifests.spec(manifest.specId());
        return manifest.mayHaveLiveFiles()
                && !pruner(spec.id())
                        .residual(index -> manifest.partitionStatistics(spec, index))
                        .equals(Filter.FALSE);
    }

    private void indexDeletes(ManifestFile manifest) {
        PartitionSpec spec = manifests.spec(manifest.specId()).spec();
        for (ManifestEntry entry : manifests.entries(manifest)) {
            if (entry.isLive() && !residual(entry.file().partition()).equals(Filter.FALSE)) {
                deletes.add(entry, spec);
            }
        }
    }

    private void planFiles(ManifestFile manifest, List<DataFileTask> tasks) {
        BoundSpec spec = manifests.spec(manifest.specId());
        int plannedBefore = tasks.size();
        int live = 0;
        for (ManifestEntry entry : manifests.entries(manifest)) {
            if (!entry.isLive()) {
                continue;
            }
            live++;
            ContentFile file = entry.file();
            if (StatisticsEvaluator.mightMatch(residual(file.partition()), field -> snapshot.statistics(file, field))) {
                tasks.add(new DataFileTask(snapshot, spec, entry, deletes.forFile(entry)));
            }
        }
        metrics.add(ScanMetrics.Counter.FILES, live);
        metrics.add(ScanMetrics.Counter.FILES_SKIPPED, live - (tasks.size() - plannedBefore));
    }

    private Filter residual(Partition partition) {
        if (filter instanceof Filter.Constant) {
            return filter;
        }
        return residuals.computeIfAbsent(
                partition, values -> pruner(values.specId()).residual(values));
    }

    private PartitionPruner pruner(int specId) {
        return pruners.computeIfAbsent(specId, id -> new PartitionPruner(manifests.spec(id), filter));
    }
}
