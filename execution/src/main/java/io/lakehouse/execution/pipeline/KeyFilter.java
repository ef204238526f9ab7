package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Vector;

/** The keys of a join's build side, or a superset of them. Null is never among them. Thread-safe. */
public interface KeyFilter {
    /**
     * Of the first {@code count} row numbers in {@code rows}, writes those whose value may be a key to {@code out},
     * which may be the same array, and returns their number.
     */
    int select(Vector values, int[] rows, int count, int[] out);

    /** A condition on a table's column that every key meets, for pruning by statistics. */
    Filter toFilter(Field column);
}
