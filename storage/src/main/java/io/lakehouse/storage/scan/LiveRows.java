package io.lakehouse.storage.scan;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.work.WorkContext;
import java.util.List;

/** Tells which rows of a data file a snapshot shows, whatever kinds of deletes hide the others. */
public final class LiveRows {
    private LiveRows() {}

    /** Reads the file only if it has deletes by value, and then only their key columns. */
    public static PositionSet of(Snapshot snapshot, FileTask file, WorkContext work) {
        if (file.deletes().filters().isEmpty()) {
            return PositionSet.below(file.rowCount()).minus(file.deletes().positions());
        }
        PositionSet live = new PositionSet();
        ScanRequest request = new ScanRequest(snapshot, List.of(HiddenColumns.POSITION), Filter.TRUE);
        for (Split split : Scan.splits(request, List.of(file), new ScanMetrics())) {
            split.forEachBatch(batch -> {
                work.checkCancelled();
                live.addAll(((LongVector) batch.column(0).flatten()).values(), 0, batch.size());
            });
        }
        return live;
    }
}
