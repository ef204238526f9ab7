package io.lakehouse.storage.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.LongVector;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * Rows of one file that a statement inserted, deleted or updated.
 *
 * @param file the file as the statement saw or wrote it; it stays readable until the session ends
 * @param positions which of its live rows; all of them if empty
 */
public record RowChange(Kind kind, FileTask file, Optional<LongPredicate> positions) {
    /** What happened to the rows. */
    public enum Kind {
        INSERTED,
        DELETED,
        BEFORE_UPDATE,
        AFTER_UPDATE
    }

    /** Whether it says no more than that a file was added or removed. */
    public boolean isWholeFile() {
        return positions.isEmpty() && (kind == Kind.INSERTED || kind == Kind.DELETED);
    }

    /** Reads the rows, with the snapshot's visible columns. */
    public void forEachBatch(Snapshot snapshot, Consumer<Batch> action) {
        List<RowFilter> filters =
                positions.stream().<RowFilter>map(AtPositions::new).toList();
        ScanRequest request = new ScanRequest(snapshot, snapshot.schema().fields(), Filter.TRUE, filters);
        Scan.splits(request, List.of(file), new ScanMetrics()).forEach(split -> split.forEachBatch(action));
    }

    private record AtPositions(LongPredicate wanted) implements RowFilter {
        @Override
        public List<Field> columns() {
            return List.of(HiddenColumns.POSITION);
        }

        @Override
        public Selector newSelector() {
            return (batch, rows, count, selected) -> {
                long[] positions = ((LongVector) batch.column(0).flatten()).values();
                int kept = 0;
                for (int i = 0; i < count; i++) {
                    if (wanted.test(positions[rows[i]])) {
                        selected[kept++] = rows[i];
                    }
                }
                return kept;
            };
        }
    }
}
