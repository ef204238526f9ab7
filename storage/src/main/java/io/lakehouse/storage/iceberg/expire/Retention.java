package io.lakehouse.storage.iceberg.expire;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which references and snapshots outlive a cutoff, by the specification's retention policy. */
final class Retention {
    private final TableMetadata metadata;
    private final long nowMillis;
    private final long cutoffMillis;

    Retention(TableMetadata metadata, Instant now, Instant cutoff) {
        this.metadata = metadata;
        this.nowMillis = now.toEpochMilli();
        this.cutoffMillis = cutoff.toEpochMilli();
    }

    List<String> expiredRefs() {
        return metadata.refs().keySet().stream().filter(this::hasExpired).toList();
    }

    private boolean hasExpired(String name) {
        SnapshotRef ref = requireNonNull(metadata.refs().get(name));
        long maxAge = requireNonNullElse(ref.maxRefAgeMillis(), TableProperties.MAX_REF_AGE_MILLIS.of(metadata));
        return !name.equals(SnapshotRef.MAIN)
                && nowMillis - metadata.head(name).orElseThrow().timestampMillis() > maxAge;
    }

    Set<Long> retainedSnapshots() {
        Set<Long> retained = new HashSet<>();
        metadata.refs().forEach((name, ref) -> {
            if (!hasExpired(name)) {
                retained.add(ref.snapshotId());
                if (ref.isBranch()) {
                    retainAncestors(ref, metadata.head(name).orElseThrow(), retained);
                }
            }
        });
        for (SnapshotEntry snapshot : metadata.snapshots().values()) {
            if (snapshot.timestampMillis() > cutoffMillis) {
                retained.add(snapshot.id());
                // Until then the parent was the head of that branch.
                Optional.ofNullable(snapshot.parentId()).ifPresent(retained::add);
            }
        }
        retainRecentlyCurrent(retained);
        return retained;
    }

    private void retainAncestors(SnapshotRef branch, SnapshotEntry head, Set<Long> retained) {
        long minCount =
                requireNonNullElse(branch.minSnapshotsToKeep(), TableProperties.MIN_SNAPSHOTS_TO_KEEP.of(metadata));
        Long maxAge = branch.maxSnapshotAgeMillis();
        long branchCutoff = maxAge == null ? cutoffMillis : nowMillis - maxAge;
        metadata.ancestry(head).limit(minCount).forEach(snapshot -> retained.add(snapshot.id()));
        metadata.ancestry(head)
                .takeWhile(snapshot -> snapshot.timestampMillis() > branchCutoff)
                .forEach(snapshot -> retained.add(snapshot.id()));
    }

    /** However old a snapshot is, a query may still be reading it if it was current at the cutoff or since. */
    private void retainRecentlyCurrent(Set<Long> retained) {
        List<TableMetadata.SnapshotLogEntry> log = metadata.snapshotLog();
        for (int i = 0; i + 1 < log.size(); i++) {
            if (log.get(i + 1).timestampMillis() > cutoffMillis) {
                retained.add(log.get(i).snapshotId());
            }
        }
    }
}
