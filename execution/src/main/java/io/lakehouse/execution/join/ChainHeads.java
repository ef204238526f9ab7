package io.lakehouse.execution.join;

/** Maps words to build rows. Filled by one thread, and then read by many. */
interface ChainHeads {
    /** Makes a row the head for its word, and returns the one before, or {@link Batches#NO_ROW}. */
    int replace(long word, int row);

    /** Writes the head for each word, or {@link Batches#NO_ROW}. */
    void find(long[] words, int count, int[] heads);

    long retainedBytes();
}
