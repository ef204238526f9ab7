package io.lakehouse.planner.api;

import io.lakehouse.storage.vector.BatchReader;
import java.util.List;

/** What a statement gave. */
public sealed interface Result {
    /** A stream of rows, which the caller must close. */
    record Rows(List<ResultColumn> columns, BatchReader reader) implements Result {
        public Rows {
            columns = List.copyOf(columns);
        }
    }

    /** The number of rows inserted, updated or deleted; 0 for a statement that changes no rows. */
    record Count(long rows) implements Result {
        public static final Count NONE = new Count(0);
    }
}
