package io.lakehouse.execution.plan;

import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.rows.SortKey;
import java.util.List;

/**
 * A call of an aggregate or window function on input columns.
 *
 * @param arguments columns of the function's argument types; none for {@code count(*)}
 * @param filter a BOOLEAN column that must be TRUE for a row to count, or {@link #NO_FILTER}
 * @param orderBy the order in which the function sees the rows
 */
public record AggregateCall(
        BoundFunction function, List<Integer> arguments, boolean distinct, int filter, List<SortKey> orderBy) {
    public static final int NO_FILTER = -1;

    /** A call with no DISTINCT, FILTER or ORDER BY. */
    public AggregateCall(BoundFunction function, List<Integer> arguments) {
        this(function, arguments, false, NO_FILTER, List.of());
    }

    public boolean hasFilter() {
        return filter != NO_FILTER;
    }
}
