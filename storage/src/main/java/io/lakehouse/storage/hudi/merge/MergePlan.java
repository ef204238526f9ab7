package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of merging a slice, without any column values: which base rows are hidden, and which log records show.
 *
 * @param blockStarts the number of each block's first record, and last the number of records
 * @param shown the numbers of the whole records that won
 * @param patches the rows that partial records won
 */
record MergePlan(List<LogBlock> blocks, int[] blockStarts, PositionSet hidden, BitSet shown, List<Patch> patches) {
    /**
     * A row put together from several records.
     *
     * @param layers record numbers; each column comes from the first that has it, or else from the base row
     * @param basePosition negative if there is no base row
     */
    record Patch(int[] layers, long basePosition) {}

    /** Logs are merged with each other first, and their winners then with the base file, as Hudi does it. */
    static MergePlan of(ObjectStore store, MergeColumns columns, Optional<GroupFile> base, List<LogBlock> blocks) {
        LogIndex index = new LogIndex(store, columns, blocks);
        long[] basePositions = new long[index.keyCount()];
        Arrays.fill(basePositions, LogIndex.NONE);
        BitSet lostKeys = new BitSet();
        PositionSet hidden = new PositionSet();
        if (base.isPresent() && index.keyCount() > 0) {
            try (DataFileReader file = base.get().openBase(store);
                    BatchReader rows = file.readAll(columns.fields())) {
                long first = 0;
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    BytesVector keys = columns.keys(batch);
                    BytesVector orderings = columns.orderings(batch);
                    for (int row = 0; row < batch.size(); row++) {
                        int key = index.find(keys, row);
                        if (key < 0) {
                            continue;
                        }
                        if (basePositions[key] >= 0) {
                            throw repeatedKey(base.get(), index.keyText(key));
                        }
                        basePositions[key] = first + row;
                        if (index.beats(index.winner(key), orderings, row)) {
                            hidden.add(first + row);
                        } else {
                            lostKeys.set(key);
                        }
                    }
                    first += batch.size();
                }
            }
        }
        BitSet shown = new BitSet();
        List<Patch> patches = new ArrayList<>();
        for (int key = lostKeys.nextClearBit(0); key < index.keyCount(); key = lostKeys.nextClearBit(key + 1)) {
            int record = index.winner(key);
            if (!index.isDelete(record) && index.isPartial(record)) {
                patches.add(new Patch(index.layers(record), basePositions[key]));
            } else if (!index.isDelete(record)) {
                shown.set(record);
            }
        }
        return new MergePlan(blocks, index.blockStarts(), hidden, shown, patches);
    }

    /** Hudi's own answer then depends on whether the reader merges by key or by position. */
    private static LakehouseException repeatedKey(GroupFile base, String key) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED,
                base.location() + " holds the record key '" + key
                        + "' twice and a log changes it; compact the table with Hudi");
    }
}
