package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.key.WantedKeys;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.key.Hashes;
import io.lakehouse.storage.memory.Reservation;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Merges the keys of a slice. Logs are merged with each other first, and their winners then with the base file, as Hudi
 * does it. Keys do not affect each other, so those that do not fit the memory budget are taken a share at a time.
 */
final class MergePlanner {
    /** An index this small is held even when the budget is spent. */
    private static final long MIN_INDEX_BYTES = 1 << 20;

    /** The records of one key cannot be parted, so the splitting has to end. */
    private static final int MAX_SHARE_BITS = 16;

    private final ObjectStore store;
    private final MergeColumns columns;
    private final Optional<GroupFile> base;
    private final List<LogBlock> blocks;
    private final WorkContext context;
    private final PositionSet hidden = new PositionSet();
    private final BitSet shown = new BitSet();
    private final List<MergePlan.Patch> patches = new ArrayList<>();
    private int[] blockStarts = new int[0];

    /** The keys whose hashes start with the same bits. */
    private record Share(int bits, long prefix) implements LogIndex.KeyChoice {
        @Override
        public boolean includes(BytesVector keys, int row) {
            return bits == 0
                    || Hashes.ofBytes(keys.data(), keys.offsets()[row], keys.offsets()[row + 1]) >>> (Long.SIZE - bits)
                            == prefix;
        }
    }

    MergePlanner(
            ObjectStore store,
            MergeColumns columns,
            Optional<GroupFile> base,
            List<LogBlock> blocks,
            WorkContext context) {
        this.store = store;
        this.columns = columns;
        this.base = base;
        this.blocks = blocks;
        this.context = context;
    }

    MergePlan plan() {
        Deque<Share> shares = new ArrayDeque<>(List.of(new Share(0, 0)));
        while (!shares.isEmpty()) {
            Share share = shares.pop();
            if (!tryMerge(share)) {
                shares.push(new Share(share.bits() + 1, 2 * share.prefix()));
                shares.push(new Share(share.bits() + 1, 2 * share.prefix() + 1));
            }
        }
        return new MergePlan(blocks, blockStarts, hidden, shown, patches);
    }

    private boolean tryMerge(Share share) {
        try (Reservation reservation = new Reservation(context.memory())) {
            LogIndex index = new LogIndex(columns, share);
            boolean fits = index.load(store, blocks, bytes -> {
                context.checkCancelled();
                return reservation.tryResize(bytes) || bytes <= MIN_INDEX_BYTES || share.bits() == MAX_SHARE_BITS;
            });
            if (fits) {
                blockStarts = index.blockStarts();
                mergeWithBase(index);
            }
            return fits;
        }
    }

    private void mergeWithBase(LogIndex index) {
        int keyCount = index.keys().size();
        long[] basePositions = new long[keyCount];
        Arrays.fill(basePositions, LogIndex.NONE);
        BitSet lostKeys = new BitSet();
        if (base.isPresent() && keyCount > 0) {
            BaseRows.Match match = (key, position, orderings, row) -> {
                if (basePositions[key] >= 0) {
                    throw repeatedKey(index.keys().keys().string(key));
                }
                basePositions[key] = position;
                if (index.beats(index.winner(key), orderings, row)) {
                    hidden.add(position);
                } else {
                    lostKeys.set(key);
                }
            };
            new BaseRows(columns, new WantedKeys(index.keys()), match).search(store, base.get(), context);
        }
        for (int key = lostKeys.nextClearBit(0); key < keyCount; key = lostKeys.nextClearBit(key + 1)) {
            int entry = index.winner(key);
            if (!index.isDelete(entry) && index.isPartial(entry)) {
                patches.add(new MergePlan.Patch(index.layers(entry), basePositions[key]));
            } else if (!index.isDelete(entry)) {
                shown.set(index.recordNumber(entry));
            }
        }
    }

    /** Hudi's own answer then depends on whether the reader merges by key or by position. */
    private LakehouseException repeatedKey(String key) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED,
                base.orElseThrow().location() + " holds the record key '" + key
                        + "' twice and a log changes it; compact the table with Hudi");
    }
}
