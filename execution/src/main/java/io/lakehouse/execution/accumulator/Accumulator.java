package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;

/**
 * The state of one aggregate function for many groups, which are numbered from 0. Not thread-safe, except that many
 * threads may read results and saved states at once.
 */
public interface Accumulator {
    /** Makes room for this many groups. New groups have seen no rows. */
    void ensureGroups(int count);

    /** Adds each row of flat arguments to its group. */
    void add(int[] groups, Batch arguments);

    /** As {@link #add}, when every element of {@code groups} is 0. */
    default void addToOnlyGroup(int[] groups, Batch arguments) {
        add(groups, arguments);
    }

    /** As {@link #add}, for a batch with few groups. */
    default void addByGroup(RowsByGroup rows, Batch arguments) {
        add(rows.groups(), arguments);
    }

    /** As {@link #add}, for the rows where a condition is TRUE. */
    default void addWhere(int[] groups, Batch arguments, Vector condition) {
        int[] rows = new int[arguments.size()];
        int count = Batches.trueRows(condition, rows);
        Batch selected = Batches.select(arguments, rows, count);
        for (int i = 0; i < count; i++) {
            rows[i] = groups[rows[i]];
        }
        add(rows, selected);
    }

    /** The state of a range of groups, as a vector that can be copied and spilled like any other. */
    Vector save(int from, int count);

    /** Adds each row of a flat vector of saved states to its group. */
    void mergeSaved(int[] groups, Vector states);

    /** The function's value for a range of groups. */
    Vector result(int from, int count);

    long retainedBytes();
}
