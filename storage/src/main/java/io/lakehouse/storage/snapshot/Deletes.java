package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.work.WorkContext;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** What hides rows of one data file. Nothing is read until {@link #positions} or {@link #filters} is called. */
public interface Deletes {
    /** Names the delete files and vectors that apply. Equal sets mean that the same rows of the file are hidden. */
    Set<String> identity();

    /** The number of hidden rows, if metadata alone gives it exactly. */
    OptionalLong exactCount();

    /** Whether {@link #positions} names every hidden row, and reads no data file to do so. */
    default boolean areListed() {
        return false;
    }

    /** The positions hidden by delete files and vectors. The caller does not change the set. */
    PositionSet positions();

    /** As {@link #positions()}, with the resources of the statement, for positions that have to be worked out. */
    default PositionSet positions(WorkContext work) {
        return positions();
    }

    /** Deletes by value, such as {@code EqualityDeletes}. A row is live if it passes them all. */
    default List<RowFilter> filters() {
        return List.of();
    }

    default boolean isEmpty() {
        return identity().isEmpty();
    }

    static Deletes none() {
        return NoDeletes.INSTANCE;
    }
}
