package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.hudi.key.WantedKeys;
import io.lakehouse.storage.hudi.log.LiveBlocks;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.hudi.log.LogFileReader;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A file slice with logs, seen as two independent parts: its base file with some rows hidden, and the log records that
 * won. Which rows those are depends on keys and ordering values alone, so either part may then be filtered, pruned and
 * read like any other data. That is worked out once, by whichever part is read first. Thread-safe.
 */
public final class SliceMerge implements Deletes {
    /** So many partially updated rows are put together at a time. */
    private static final int PATCHES_PER_PART = 16 * Batch.TARGET_SIZE;

    private final ObjectStore store;
    private final MergeColumns columns;
    private final FileSlice slice;
    private final Predicate<String> isCommitted;
    private final MergeCache cache;
    private @Nullable MergePlan plan;

    /** Is told where a slice has the keys that are looked for. */
    public interface KeyVisitor {
        /**
         * The key has a live row, whose ordering value is {@code orderings} at {@code index}.
         *
         * @param position in the base file; negative for a row in a log
         */
        void live(int key, long position, BytesVector orderings, int index);

        /** The base file holds the key, but a log has deleted it. */
        void deleted(int key);
    }

    public SliceMerge(
            ObjectStore store, MergeColumns columns, FileSlice slice, Predicate<String> isCommitted, MergeCache cache) {
        this.store = store;
        this.columns = columns;
        this.slice = slice;
        this.isCommitted = isCommitted;
        this.cache = cache;
    }

    @Override
    public Set<String> identity() {
        return slice.logs().stream().map(GroupFile::location).collect(Collectors.toSet());
    }

    @Override
    public OptionalLong exactCount() {
        return OptionalLong.empty();
    }

    @Override
    public PositionSet positions() {
        return positions(WorkContext.serial());
    }

    @Override
    public PositionSet positions(WorkContext context) {
        return plan(context).hidden();
    }

    /** The rows that the logs add. */
    public BatchReader logRows(List<Field> fields, WorkContext context) {
        MergePlan merged = plan(context);
        List<Split> parts = new ArrayList<>();
        for (int i = 0; i < merged.blocks().size(); i++) {
            LogBlock block = merged.blocks().get(i);
            int first = merged.blockStarts()[i];
            int count = merged.shown().get(first, merged.blockStarts()[i + 1]).cardinality();
            if (count > 0) {
                parts.add(hint -> fields.isEmpty()
                        ? BatchReader.of(List.of(new Batch(List.of(), count)))
                        : new ChosenRows(block.read(store, fields, columns.storedNames()), merged.shown(), first));
            }
        }
        List<MergePlan.Patch> patches = merged.patches();
        for (int from = 0; from < patches.size(); from += PATCHES_PER_PART) {
            List<MergePlan.Patch> part = patches.subList(from, Math.min(patches.size(), from + PATCHES_PER_PART));
            parts.add(hint -> BatchReader.of(List.of(PatchedRows.read(store, merged, part, slice.base(), fields))));
        }
        return Scan.read(parts);
    }

    /** Merges only the wanted keys. The slice need not have logs. */
    public void find(WantedKeys wanted, KeyVisitor visitor, WorkContext context) {
        LogIndex index = new LogIndex(columns, (keys, row) -> wanted.find(keys, row) >= 0);
        index.load(store, liveBlocks(), bytes -> true);
        BitSet lostKeys = new BitSet();
        BaseRows.Match match = (key, position, orderings, row) -> {
            int logged = index.keys().find(wanted.keys(), key);
            if (logged < 0 || !index.beats(index.winner(logged), orderings, row)) {
                visitor.live(key, position, orderings, row);
                if (logged >= 0) {
                    lostKeys.set(logged);
                }
            } else if (index.isDelete(index.winner(logged))) {
                visitor.deleted(key);
            }
        };
        slice.base().ifPresent(base -> new BaseRows(columns, wanted, match).search(store, base, context));
        BytesVector loggedKeys = index.keys().keys();
        for (int key = lostKeys.nextClearBit(0); key < loggedKeys.size(); key = lostKeys.nextClearBit(key + 1)) {
            if (!index.isDelete(index.winner(key))) {
                visitor.live(wanted.find(loggedKeys, key), LogIndex.NONE, index.orderings(), index.winner(key));
            }
        }
    }

    private synchronized MergePlan plan(WorkContext context) {
        if (plan == null) {
            List<LogBlock> blocks = liveBlocks();
            plan = cache.plan(
                    slice, blocks, columns, new MergePlanner(store, columns, slice.base(), blocks, context)::plan);
        }
        return plan;
    }

    private List<LogBlock> liveBlocks() {
        List<LogBlock> blocks = slice.logs().stream()
                .flatMap(log -> cache.blocks(log.stored(), () -> blocksOf(log)).stream())
                .toList();
        return LiveBlocks.of(blocks, isCommitted);
    }

    /** Damage that does not tell its instant cannot be ruled out of the version, unless it is a block cut short. */
    private List<LogBlock> blocksOf(GroupFile log) {
        List<LogBlock> blocks = LogFileReader.blocksOf(store, log.stored());
        for (LogBlock block : blocks) {
            if (block.instant().isEmpty() && log.stored().length() - block.offset() > LogFileReader.BYTES_TO_INSTANT) {
                throw Damage.locate(
                        Damage.of("the log block at byte " + block.offset() + " has no readable header"),
                        log.location());
            }
        }
        return blocks;
    }
}
