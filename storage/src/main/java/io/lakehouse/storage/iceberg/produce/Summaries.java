package io.lakehouse.storage.iceberg.produce;

import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.FileContent;
import io.lakehouse.storage.iceberg.metadata.Operation;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** The counts in a snapshot's summary. */
final class Summaries {
    private static final Predicate<ContentFile> DATA = holding(FileContent.DATA);
    private static final Predicate<ContentFile> POSITIONS = holding(FileContent.POSITION_DELETES);
    private static final Predicate<ContentFile> EQUALITY = holding(FileContent.EQUALITY_DELETES);

    private static final List<Metric> METRICS = List.of(
            new Metric("data-files", "deleted-", true, DATA, file -> 1),
            new Metric("records", "deleted-", true, DATA, ContentFile::recordCount),
            new Metric("files-size", "removed-", true, file -> true, ContentFile::contentLength),
            new Metric("delete-files", "removed-", true, DATA.negate(), file -> 1),
            new Metric("position-deletes", "removed-", true, POSITIONS, ContentFile::recordCount),
            new Metric("equality-deletes", "removed-", true, EQUALITY, ContentFile::recordCount),
            new Metric("dvs", "removed-", false, ContentFile::isDeletionVector, file -> 1),
            new Metric(
                    "position-delete-files",
                    "removed-",
                    false,
                    POSITIONS.and(file -> !file.isDeletionVector()),
                    file -> 1),
            new Metric("equality-delete-files", "removed-", false, EQUALITY, file -> 1));

    private Summaries() {}

    private static Predicate<ContentFile> holding(FileContent content) {
        return file -> file.content() == content;
    }

    private record Metric(
            String name,
            String removalPrefix,
            boolean hasTotal,
            Predicate<ContentFile> counts,
            ToLongFunction<ContentFile> amount) {
        long sum(Collection<ContentFile> files) {
            return files.stream().filter(counts).mapToLong(amount).sum();
        }
    }

    /** A total is given only if the parent has it. */
    static Map<String, String> of(
            Operation operation,
            Optional<SnapshotEntry> parent,
            Collection<ContentFile> added,
            Collection<ContentFile> removed) {
        Map<String, String> summary = new LinkedHashMap<>();
        summary.put("operation", operation.label());
        for (Metric metric : METRICS) {
            long gained = metric.sum(added);
            long lost = metric.sum(removed);
            if (gained > 0) {
                summary.put("added-" + metric.name(), Long.toString(gained));
            }
            if (lost > 0) {
                summary.put(metric.removalPrefix() + metric.name(), Long.toString(lost));
            }
            String total = "total-" + metric.name();
            OptionalLong before = parent.map(entry -> entry.count(total)).orElse(OptionalLong.of(0));
            if (metric.hasTotal() && before.isPresent() && before.getAsLong() + gained >= lost) {
                summary.put(total, Long.toString(before.getAsLong() + gained - lost));
            }
        }
        summary.put("engine-name", "lakehouse");
        return summary;
    }
}
