package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.bytes.Damage;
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
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A file slice with logs, seen as two independent parts: its base file with some rows hidden, and the log records that
 * won. Which rows those are depends on keys and ordering values alone, so either part may then be filtered, pruned and
 * read like any other data. That is worked out once, by whichever part is read first. Thread-safe.
 */
public final class SliceMerge implements Deletes {
    private final ObjectStore store;
    private final MergeColumns columns;
    private final FileSlice slice;
    private final Predicate<String> isCommitted;

    private @Nullable MergePlan plan;

    public SliceMerge(ObjectStore store, MergeColumns columns, FileSlice slice, Predicate<String> isCommitted) {
        this.store = store;
        this.columns = columns;
        this.slice = slice;
        this.isCommitted = isCommitted;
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
        return plan().hidden();
    }

    /** The rows that the logs add, holding one block in memory at a time. */
    public BatchReader logRows(List<Field> fields) {
        MergePlan merged = plan();
        List<Supplier<BatchReader>> parts = new ArrayList<>();
        for (int i = 0; i < merged.blocks().size(); i++) {
            LogBlock block = merged.blocks().get(i);
            int first = merged.blockStarts()[i];
            if (!merged.shown().get(first, merged.blockStarts()[i + 1]).isEmpty()) {
                parts.add(() -> new ChosenRows(block.read(store, fields), merged.shown(), first));
            }
        }
        if (!merged.patches().isEmpty()) {
            parts.add(() -> BatchReader.of(List.of(PatchedRows.read(store, merged, slice.base(), fields))));
        }
        return Scan.read(parts.stream().<Split>map(part -> hint -> part.get()).toList());
    }

    private synchronized MergePlan plan() {
        if (plan == null) {
            List<LogBlock> blocks =
                    slice.logs().stream().flatMap(log -> blocksOf(log).stream()).toList();
            plan = MergePlan.of(store, columns, slice.base(), LiveBlocks.of(blocks, isCommitted));
        }
        return plan;
    }

    /** Damage that does not tell its instant cannot be ruled out of the version, unless it is a block cut short. */
    private List<LogBlock> blocksOf(GroupFile log) {
        List<LogBlock> blocks = LogFileReader.blocksOf(store, log.location());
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
