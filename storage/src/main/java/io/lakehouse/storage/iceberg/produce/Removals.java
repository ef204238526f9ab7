package io.lakehouse.storage.iceberg.produce;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Marks files as deleted in the manifests that list them, and reads as few others as it can. */
final class Removals {
    private final Manifests manifests;
    private final Set<String> identities = new HashSet<>();
    private final Set<String> missing;
    private final Map<ManifestDraft.Group, Set<Partition>> partitions = new HashMap<>();

    Removals(Collection<ContentFile> files, Manifests manifests) {
        this.manifests = manifests;
        for (ContentFile file : files) {
            identities.add(file.identity());
            partitions
                    .computeIfAbsent(ManifestDraft.Group.of(file), group -> new HashSet<>())
                    .add(file.partition());
        }
        missing = new HashSet<>(identities);
    }

    ManifestDraft applyTo(ManifestFile manifest, long snapshotId) {
        if (!mayHoldAny(manifest) || manifests.liveEntries(manifest).noneMatch(this::isRemoved)) {
            return ManifestDraft.of(manifest, manifests);
        }
        List<ManifestEntry> entries = new ArrayList<>();
        manifests.liveEntries(manifest).forEach(entry -> {
            entries.add(isRemoved(entry) ? entry.asDeletedBy(snapshotId) : entry.asExisting());
            missing.remove(entry.file().identity());
        });
        return ManifestDraft.of(entries);
    }

    /** A file that no manifest listed. */
    Optional<String> firstMissing() {
        return missing.stream().findFirst();
    }

    private boolean isRemoved(ManifestEntry entry) {
        return identities.contains(entry.file().identity());
    }

    private boolean mayHoldAny(ManifestFile manifest) {
        Set<Partition> wanted = partitions.get(new ManifestDraft.Group(manifest.specId(), manifest.holdsDeletes()));
        if (wanted == null) {
            return false;
        }
        BoundSpec spec = manifests.spec(manifest.specId());
        List<ColumnStatistics> ranges = IntStream.range(0, spec.size())
                .mapToObj(index -> manifest.partitionStatistics(spec, index))
                .toList();
        return wanted.stream().anyMatch(partition -> liesWithin(partition, spec, ranges));
    }

    private static boolean liesWithin(Partition partition, BoundSpec spec, List<ColumnStatistics> ranges) {
        for (int i = 0; i < spec.size(); i++) {
            Object value = partition.values().get(i);
            ColumnStatistics range = ranges.get(i);
            if (value != null
                    && !StatisticsEvaluator.mightMatch(
                            Filter.equal(spec.results().get(i), value), field -> range)) {
                return false;
            }
        }
        return true;
    }
}
