package io.lakehouse.storage.iceberg.produce;

import static java.util.stream.Collectors.groupingBy;

import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.type.Values;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Keeps the number of manifests low. */
final class ManifestMerger {
    /** A manifest joins the newer ones only if it is at most this many times as large as they are together. */
    private static final int GROWTH_FACTOR = 2;

    private static final Comparator<ManifestEntry> BY_PARTITION =
            Comparator.comparing(entry -> entry.file().partition().values(), Values::compare);

    private final TableMetadata metadata;
    private final Manifests manifests;
    private final long targetLength;

    ManifestMerger(TableMetadata metadata, Manifests manifests) {
        this.metadata = metadata;
        this.manifests = manifests;
        targetLength = TableProperties.TARGET_MANIFEST_BYTES.of(metadata);
    }

    /**
     * Merges the newest manifests once there are many. A large manifest is left alone until the newer ones rival it, so
     * an entry is rewritten only a logarithmic number of times and a small commit stays cheap in a large table.
     */
    List<ManifestDraft> mergeNewest(List<ManifestDraft> drafts) {
        if (!TableProperties.MERGE_MANIFESTS.isOn(metadata)) {
            return drafts;
        }
        long minCount = TableProperties.MIN_MANIFESTS_TO_MERGE.of(metadata);
        return merge(drafts, small -> small.size() < minCount ? List.of() : newestRun(small), UnaryOperator.identity());
    }

    /** Merges every small manifest, and orders the entries by partition so that the summaries prune well. */
    List<ManifestDraft> mergeAll(List<ManifestDraft> drafts) {
        return merge(drafts, UnaryOperator.identity(), entries -> entries.sorted(BY_PARTITION));
    }

    private List<ManifestDraft> newestRun(List<ManifestDraft> small) {
        int first = small.size() - 1;
        long entries = small.get(first).entryCount();
        long length = small.get(first).storedLength();
        while (first > 0 && length < targetLength && small.get(first - 1).entryCount() <= GROWTH_FACTOR * entries) {
            first--;
            entries += small.get(first).entryCount();
            length += small.get(first).storedLength();
        }
        return small.subList(first, small.size());
    }

    private List<ManifestDraft> merge(
            List<ManifestDraft> drafts,
            UnaryOperator<List<ManifestDraft>> choose,
            UnaryOperator<Stream<ManifestEntry>> arrange) {
        Map<ManifestDraft.Group, List<ManifestDraft>> groups = drafts.stream()
                .filter(draft -> draft.storedLength() < targetLength
                        && manifests.spec(draft.group().specId()).isTyped())
                .collect(groupingBy(ManifestDraft::group));
        IdentityHashMap<ManifestDraft, List<ManifestDraft>> replacements = new IdentityHashMap<>();
        for (List<ManifestDraft> small : groups.values()) {
            List<ManifestDraft> chosen = choose.apply(small);
            if (chosen.size() > 1) {
                List<ManifestEntry> entries = arrange.apply(chosen.stream().flatMap(draft -> draft.entries().stream()))
                        .toList();
                chosen.forEach(draft -> replacements.put(draft, List.of()));
                replacements.put(chosen.get(0), entries.isEmpty() ? List.of() : List.of(ManifestDraft.of(entries)));
            }
        }
        return drafts.stream()
                .flatMap(draft -> replacements.getOrDefault(draft, List.of(draft)).stream())
                .toList();
    }
}
