package io.lakehouse.storage.changes;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The rows that left a table, or those that entered it, in one version. */
final class ChangedRows {
    private final TablePart part;
    private final ColumnHistory columns;
    private final Map<String, PositionSet> onlyPositions;

    /** Takes every live row of the part's tasks, except in the files for which positions are given. */
    ChangedRows(TablePart part, TablePart end, Map<String, PositionSet> onlyPositions) {
        this.part = part;
        this.columns = new ColumnHistory(part, end);
        this.onlyPositions = onlyPositions;
    }

    boolean isEmpty() {
        return part.tasks().stream().allMatch(this::isUnchanged);
    }

    private boolean isUnchanged(ScanTask task) {
        PositionSet positions = onlyPositions.get(task.location());
        return positions != null && positions.isEmpty();
    }

    /** Batches of these columns of the feed, followed by the hidden ones, each passed through {@code finish}. */
    BatchReader read(List<Field> visible, List<Field> hidden, WorkContext work, UnaryOperator<Batch> finish) {
        List<Split> splits = new ArrayList<>();
        if (isEmpty()) {
            return Scan.read(splits);
        }
        ColumnHistory.Projection projection = columns.project(visible, hidden);
        for (ScanTask task : part.tasks()) {
            if (!isUnchanged(task)) {
                PositionSet positions = onlyPositions.get(task.location());
                List<RowFilter> filters = positions == null ? List.of() : List.of(new AtPositions(positions));
                ScanRequest request = new ScanRequest(part.snapshot(), projection.stored(), Filter.TRUE, filters, work);
                splits.addAll(Scan.splits(request, List.of(task), new ScanMetrics()));
            }
        }
        return Scan.read(splits).map(batch -> finish.apply(projection.convert().apply(batch)));
    }

    /** The scan decodes other columns only for the rows that this keeps. */
    private record AtPositions(PositionSet wanted) implements RowFilter {
        @Override
        public List<Field> columns() {
            return List.of(HiddenColumns.POSITION);
        }

        @Override
        public RowFilter.Selector newSelector() {
            return this::select;
        }

        private int select(Batch batch, int[] rows, int count, int[] selected) {
            if (count == 0) {
                return 0;
            }
            long[] positions = ((LongVector) batch.column(0).flatten()).values();
            long first = positions[rows[0]];
            long[] bits = wanted.toBits(first, Math.toIntExact(positions[rows[count - 1]] - first + 1));
            int kept = 0;
            for (int i = 0; i < count; i++) {
                selected[kept] = rows[i];
                kept += Bits.get(bits, (int) (positions[rows[i]] - first)) ? 1 : 0;
            }
            return kept;
        }
    }
}
