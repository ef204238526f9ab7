package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.PartitionPath;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Clustering;
import io.lakehouse.storage.write.Compaction;
import io.lakehouse.storage.write.RowWriter;
import io.lakehouse.storage.write.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One statement's changes, which are gathered in memory and then applied file group by file group. */
final class KeyedWrite implements Write {
    private final PendingCommit commit;
    private final HudiSnapshot snapshot;
    private final Consumer<Filter> reads;
    private final WorkContext context;
    private final ChangeBuffer buffer;
    private final Runnable undo;
    private final Set<GroupId> cleared = new HashSet<>();
    private boolean finished;

    /** {@code reads} is told of the filters by which the statement chooses rows. */
    KeyedWrite(PendingCommit commit, KeyGenerator generator, Consumer<Filter> reads, WorkContext context) {
        this.commit = commit;
        this.snapshot = commit.snapshot();
        this.reads = reads;
        this.context = context;
        this.buffer = new ChangeBuffer(snapshot.shape(), generator, context.memory());
        this.undo = commit.savepoint();
    }

    @Override
    public RowWriter newWriter() {
        return buffer;
    }

    @Override
    public long deleteWhere(Filter filter) {
        reads.accept(filter);
        long deleted = 0;
        for (FileSlice slice : snapshot.slices().get()) {
            context.checkCancelled();
            HudiSnapshot part = snapshot.only(slice);
            long count = filter.equals(Filter.TRUE) ? count(part) : deleteByKey(part, filter);
            if (count > 0 && filter.equals(Filter.TRUE)) {
                cleared.add(slice.group());
            }
            deleted += count;
        }
        return deleted;
    }

    private static long count(HudiSnapshot part) {
        return forEachBatch(new ScanRequest(part, List.of(), Filter.TRUE), batch -> {});
    }

    private long deleteByKey(HudiSnapshot part, Filter filter) {
        return forEachBatch(new ScanRequest(part, ChangeBuffer.HANDLES, filter), buffer::delete);
    }

    /** Returns the number of rows. */
    private static long forEachBatch(ScanRequest request, Consumer<Batch> action) {
        long rows = 0;
        try (BatchReader reader = Scan.read(request)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                action.accept(batch);
                rows += batch.size();
            }
        }
        return rows;
    }

    /** Folds logs into new base files. File groups are neither merged nor sorted. */
    @Override
    public Compaction compact(Filter filter, Clustering clustering) {
        if (!(clustering instanceof Clustering.AsWritten)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "The Hudi table " + snapshot.name() + " cannot be sorted or Z-ordered");
        }
        List<FileSlice> slices = snapshot.slices().get().stream()
                .filter(slice -> !slice.logs().isEmpty()
                        && new PartitionPath(snapshot.shape(), slice.group().partition()).mightMatch(filter))
                .toList();
        List<GroupChange> changes = new ArrayList<>();
        for (FileSlice slice : slices) {
            GroupChange change = new GroupChange(slice, new PartitionChanges(snapshot.shape()));
            change.needsBaseFile = true;
            changes.add(change);
        }
        List<WrittenGroup> written = commit.write(changes, context);
        return new Compaction(
                slices.stream().mapToInt(slice -> slice.files().size()).sum(),
                written.size(),
                slices.stream().mapToLong(FileSlice::length).sum(),
                written.stream().mapToLong(group -> group.stat().length()).sum());
    }

    @Override
    public void finish() {
        Set<String> partitions = new TreeSet<>(buffer.partitions());
        cleared.forEach(group -> partitions.add(group.partition()));
        Map<String, List<FileSlice>> slices = snapshot.slices().get().stream()
                .collect(Collectors.groupingBy(slice -> slice.group().partition()));
        List<GroupChange> changes = Collections.synchronizedList(new ArrayList<>());
        context.forEach(
                List.copyOf(partitions),
                partition -> changes.addAll(route(partition, slices.getOrDefault(partition, List.of()))));
        commit.write(changes, context);
        finished = true;
    }

    private List<GroupChange> route(String partition, List<FileSlice> slices) {
        KeyRouter router = new KeyRouter(snapshot, buffer.of(partition));
        for (FileSlice slice : slices) {
            context.checkCancelled();
            if (cleared.contains(slice.group())) {
                router.clear(slice);
            } else {
                router.search(slice);
            }
        }
        return router.finish(() -> commit.newGroup(partition));
    }

    @Override
    public void close() {
        buffer.close();
        if (!finished) {
            undo.run();
        }
    }
}
