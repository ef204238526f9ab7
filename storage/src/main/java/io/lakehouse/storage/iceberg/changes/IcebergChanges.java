package io.lakehouse.storage.iceberg.changes;

import io.lakehouse.storage.changes.ChangeRange;
import io.lakehouse.storage.changes.Revision;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.scan.Versions;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.table.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The steps of a table's history. Those of {@code main} come from its log, in which a restore or a fast-forward is one
 * step. A range that starts or ends elsewhere follows the ancestors of its end.
 */
public final class IcebergChanges {
    private final TableState table;
    private final TableMetadata metadata;

    /** The moment at which a snapshot became the head. */
    private record Step(SnapshotEntry snapshot, Instant time) {}

    public IcebergChanges(TableState table) {
        this.table = table;
        metadata = table.metadata();
    }

    public ChangeRange between(Version from, Optional<Version> to) {
        IcebergSnapshot end = Versions.resolve(table, to);
        Optional<SnapshotEntry> start = from instanceof Version.AsOf
                ? Optional.empty()
                : Versions.resolve(table, from).entry();
        List<Step> steps = logged();
        boolean isLogged = start.stream().allMatch(entry -> indexOf(entry, steps, 0) >= 0)
                && end.entry().stream().allMatch(entry -> indexOf(entry, steps, 0) >= 0);
        List<Step> history = isLogged ? steps : ancestors(end);

        int first = from instanceof Version.AsOf asOf
                ? firstSince(asOf.time(), history)
                : start.map(entry -> indexOf(entry, history, 0)).orElse(history.size());
        int last = lastIndex(to, end, history, first);
        if (start.isPresent() && (first < 0 || last < first)) {
            throw ChangeRange.reversed(
                    table.name(),
                    start.get().id(),
                    end.entry().map(SnapshotEntry::id).orElse(-1L));
        }
        List<Revision> revisions = new ArrayList<>();
        for (int index = first; index <= last; index++) {
            Step step = history.get(index);
            IcebergSnapshot before =
                    read(index > 0 ? Optional.of(history.get(index - 1).snapshot()) : before(step));
            IcebergSnapshot after = read(Optional.of(step.snapshot()));
            revisions.add(
                    new Revision(step.snapshot().id(), step.time(), () -> SnapshotDifference.between(before, after)));
        }
        return new ChangeRange(SnapshotDifference.part(end, List.of()), revisions);
    }

    /** Nothing before an expired snapshot counts, since the step that followed it cannot be told. */
    private List<Step> logged() {
        List<Step> steps = new ArrayList<>();
        for (TableMetadata.SnapshotLogEntry entry : metadata.snapshotLog()) {
            SnapshotEntry snapshot = metadata.snapshots().get(entry.snapshotId());
            if (snapshot == null) {
                steps.clear();
            } else {
                steps.add(new Step(snapshot, Instant.ofEpochMilli(entry.timestampMillis())));
            }
        }
        return steps;
    }

    private List<Step> ancestors(IcebergSnapshot end) {
        List<Step> steps = new ArrayList<>();
        end.entry().stream()
                .flatMap(metadata::ancestry)
                .forEach(entry -> steps.add(new Step(entry, Instant.ofEpochMilli(entry.timestampMillis()))));
        Collections.reverse(steps);
        return steps;
    }

    private static int indexOf(SnapshotEntry snapshot, List<Step> history, int from) {
        return IntStream.range(Math.max(from, 0), history.size())
                .filter(index -> history.get(index).snapshot().id() == snapshot.id())
                .findFirst()
                .orElse(-1);
    }

    private static int firstSince(Instant time, List<Step> history) {
        return IntStream.range(0, history.size())
                .filter(index -> !history.get(index).time().isBefore(time))
                .findFirst()
                .orElse(history.size());
    }

    /** A snapshot that was restored has several steps. Its id means the first within the range. */
    private int lastIndex(Optional<Version> to, IcebergSnapshot end, List<Step> history, int first) {
        Version version = to.orElse(new Version.Named(SnapshotRef.MAIN));
        if (version instanceof Version.AsOf asOf) {
            return firstSince(asOf.time().plusNanos(1), history) - 1;
        }
        if (version.equals(new Version.Named(SnapshotRef.MAIN))) {
            return history.size() - 1;
        }
        return end.entry().map(entry -> indexOf(entry, history, first)).orElse(-1);
    }

    /** What the table held before the oldest step that it remembers; empty if that step gave it its first rows. */
    private Optional<SnapshotEntry> before(Step oldest) {
        SnapshotEntry snapshot = oldest.snapshot();
        boolean cameLater = oldest.time().toEpochMilli() > snapshot.timestampMillis();
        if (cameLater && !isComplete()) {
            throw expired(snapshot);
        }
        if (cameLater) {
            // The first step of main took over the commits of a branch, all at once.
            return Optional.empty();
        }
        if (snapshot.parentId() == null) {
            return replacedBy(snapshot);
        }
        return Optional.of(metadata.parentOf(snapshot).orElseThrow(() -> expired(snapshot)));
    }

    /** A snapshot without a parent is either the table's first, or replaced the table. */
    private Optional<SnapshotEntry> replacedBy(SnapshotEntry snapshot) {
        List<Step> steps = logged();
        int index = indexOf(snapshot, steps, 0);
        if (index > 0) {
            return Optional.of(steps.get(index - 1).snapshot());
        }
        boolean mayFollowExpired = snapshot.sequenceNumber() > 1
                && !isComplete()
                && !snapshot.summary().containsKey(SnapshotEntry.FIRST);
        if (mayFollowExpired || snapshot.summary().containsKey(SnapshotEntry.REPLACES)) {
            throw expired(snapshot);
        }
        return Optional.empty();
    }

    /** Whether the table still has every snapshot that it ever had, as far as can be told. */
    private boolean isComplete() {
        return metadata.lastSequenceNumber() <= metadata.snapshots().size()
                && metadata.snapshots().values().stream()
                        .allMatch(entry -> entry.parentId() == null
                                || metadata.parentOf(entry).isPresent());
    }

    private LakehouseException expired(SnapshotEntry oldest) {
        return ChangeRange.expired(
                table.name(), "up to version " + oldest.id(), "the snapshot before it is no longer kept");
    }

    private IcebergSnapshot read(Optional<SnapshotEntry> entry) {
        return new IcebergSnapshot(table, entry, entry.map(metadata::schemaOf).orElse(metadata.schema()));
    }
}
