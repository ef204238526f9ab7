package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.hudi.log.LogBlock;
import java.util.BitSet;
import java.util.List;

/**
 * The outcome of merging a slice, without any column values: which base rows are hidden, and which log records show.
 *
 * @param blockStarts the number of each block's first record, and last the number of records
 * @param shown the numbers of the whole records that won
 * @param patches the rows that partial records won
 */
record MergePlan(List<LogBlock> blocks, int[] blockStarts, PositionSet hidden, BitSet shown, List<Patch> patches) {
    private static final int PATCH_BYTES = 56;
    /**
     * A row put together from several records.
     *
     * @param layers record numbers; each column comes from the first that has it, or else from the base row
     * @param basePosition negative if there is no base row
     */
    record Patch(int[] layers, long basePosition) {}

    long retainedBytes() {
        return hidden.retainedBytes() + shown.size() / Byte.SIZE + (long) patches.size() * PATCH_BYTES;
    }
}
