package io.lakehouse.storage.write;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.vector.LongVector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds out whether a filter selects the same stored rows in two snapshots of a table.
 *
 * <p>Metadata rules out most files. Bounds overlap easily, though, so a file that differs between the snapshots and
 * might match is read, lest writers that share no row fail each other.
 */
final class ReadValidation {
    /** Keeps a commit short. A file beyond this is taken to match. */
    private static final long MAX_ROWS_READ = 4_000_000;

    private final Snapshot base;
    private final Snapshot head;
    private final Filter filter;
    private long rowsRead;

    ReadValidation(Snapshot base, Snapshot head, Filter filter) {
        this.base = base;
        this.head = head;
        this.filter = filter;
    }

    /** What the later snapshot has done to the selected rows, as the end of a sentence. */
    Optional<String> firstDifference() {
        Map<String, FileTask> current = candidates(head);
        for (FileTask before : candidates(base).values()) {
            FileTask now = current.remove(before.location());
            if (now == null && mightMatch(base, before)) {
                return Optional.of("removed or rewrote " + before.location());
            }
            if (now != null && mightDiffer(before, now)) {
                return Optional.of("changed rows in " + before.location());
            }
        }
        return current.values().stream()
                .filter(added -> mightMatch(head, added))
                .findFirst()
                .map(added -> "added rows that this one might have read, in " + added.location());
    }

    private Map<String, FileTask> candidates(Snapshot snapshot) {
        Map<String, FileTask> files = new LinkedHashMap<>();
        for (ScanTask task : Scan.planFiles(snapshot, filter, new ScanMetrics())) {
            files.put(task.location(), (FileTask) task);
        }
        return files;
    }

    private boolean mightMatch(Snapshot snapshot, FileTask file) {
        return !isWorthReading(file) || !matches(snapshot, file).isEmpty();
    }

    private boolean mightDiffer(FileTask before, FileTask now) {
        if (before.deletes().identity().equals(now.deletes().identity())) {
            return false;
        }
        if (!isWorthReading(before)) {
            return true;
        }
        PositionSet earlier = matches(base, before);
        PositionSet later = matches(head, now);
        long either = earlier.union(later).cardinality();
        return either != earlier.cardinality() || either != later.cardinality();
    }

    private boolean isWorthReading(FileTask file) {
        return rowsRead + file.rowCount() <= MAX_ROWS_READ
                && !Scan.residual(file, filter).equals(Filter.TRUE);
    }

    private PositionSet matches(Snapshot snapshot, FileTask file) {
        rowsRead += file.rowCount();
        PositionSet matches = new PositionSet();
        ScanRequest request = new ScanRequest(snapshot, List.of(HiddenColumns.POSITION), filter);
        Scan.splits(request, List.of(file), new ScanMetrics())
                .forEach(split -> split.forEachBatch(batch -> {
                    long[] positions = ((LongVector) batch.column(0).flatten()).values();
                    for (int row = 0; row < batch.size(); row++) {
                        matches.add(positions[row]);
                    }
                }));
        return matches;
    }
}
