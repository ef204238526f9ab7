package io.lakehouse.execution.group;

import io.lakehouse.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Numbers distinct rows of nullable words from 0. */
interface WordTable {
    int size();

    /**
     * Writes the number of each row to {@code groups}.
     *
     * @param words an array for each column
     * @param keys tells which of the words are null
     */
    void assign(long[][] words, Batch keys, int[] groups);

    /** Fills an array with one column of the groups from {@code from} on, 0 for nulls, and returns their validity. */
    long @Nullable [] read(int column, int from, long[] words);

    long retainedBytes();
}
