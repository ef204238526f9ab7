package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import java.util.List;

/**
 * A condition that the scan applies but cannot look into. The scan decodes other columns
 * just for the rows that it keeps. Thread-safe.
 */
public interface RowFilter {
    /**
     * The top-level columns that it reads. Give a column exactly as the request does to have it decoded only once.
     */
    List<Field> columns();

    /** Called once for each row group or stream, on the thread that reads it. */
    Selector newSelector();

    default Kind kind() {
        return Kind.SAFE;
    }

    /** What the scan may do with a filter. */
    enum Kind {
        /** Cannot fail, so it may run at any point. */
        SAFE,
        /** May fail on some values. Runs in the order given, on the live rows that every safe filter kept. */
        FALLIBLE,
        /** Cannot fail and only saves later work, so it is skipped while it rejects few rows. */
        OPTIONAL
    }

    /** The state of a filter for one thread. */
    @FunctionalInterface
    interface Selector {
        /**
         * Writes those of the first {@code count} ascending row numbers that pass to {@code selected}, in order, and
         * returns their number. The two arrays are distinct, and {@code rows} must not be changed.
         *
         * @param batch the filter's columns
         */
        int select(Batch batch, int[] rows, int count, int[] selected);
    }
}
