package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.WorkContext;
import java.util.List;

/** Rows that do not lie in a data file: those of a metadata table, a text file or a log. */
public non-sealed interface StreamTask extends ScanTask {
    long estimatedRowCount();

    /** Every row of these top-level columns, exactly as the snapshot declares them. The scan applies filters. */
    BatchReader open(List<Field> columns);

    /** As {@link #open(List)}, with the resources of the statement, for a stream that sorts or holds rows. */
    default BatchReader open(List<Field> columns, WorkContext work) {
        return open(columns);
    }
}
