package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.PartitionPath;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Clustering;
import io.lakehouse.storage.write.Compaction;
import io.lakehouse.storage.write.RowWriter;
import io.lakehouse.storage.write.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One statement's changes, which are gathered and then applied file group by file group. */
final class KeyedWrite implements Write {
    private final PendingCommit commit;
    private final HudiSnapshot snapshot;
    private final Consumer<Filter> reads;
    private final WorkContext context;
    private final ChangeBuffer buffer;
    private final ChangeWriter writer;
    private final Runnable undo;
    private final List<FileSlice> cleared = new ArrayList<>();
    private boolean finished;

    /** {@code reads} is told of the filters by which the statement chooses rows. */
    KeyedWrite(PendingCommit commit, KeyGenerator generator, Consumer<Filter> reads, WorkContext context) {
        this.commit = commit;
        this.snapshot = commit.snapshot();
        this.reads = reads;
        this.context = context;
        this.buffer = new ChangeBuffer(snapshot.shape(), generator.isNumeric(), context);
        this.writer = new ChangeWriter(snapshot.shape(), generator, commit::newKeys, buffer::add);
        this.undo = commit.savepoint();
    }

    @Override
    public RowWriter newWriter() {
        return writer;
    }

    @Override
    public long deleteWhere(Filter filter) {
        reads.accept(filter);
        List<FileSlice> slices = snapshot.slices().get();
        Set<GroupId> whole = ConcurrentHashMap.newKeySet();
        AtomicLong deleted = new AtomicLong();
        context.forEach(slices, slice -> {
            if (new PartitionPath(snapshot.shape(), slice.group().partition()).allMatch(filter)) {
                long count = forEachBatch(snapshot.read(slice, List.of(), Filter.TRUE, context), batch -> {});
                if (count > 0) {
                    whole.add(slice.group());
                }
                deleted.addAndGet(count);
            } else {
                deleted.addAndGet(
                        forEachBatch(snapshot.read(slice, ChangeWriter.HANDLES, filter, context), writer::delete));
            }
        });
        slices.stream().filter(slice -> whole.contains(slice.group())).forEach(cleared::add);
        return deleted.get();
    }

    /** Returns the number of rows, and closes the reader. */
    private long forEachBatch(BatchReader reader, Consumer<Batch> action) {
        long rows = 0;
        try (reader) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                context.checkCancelled();
                action.accept(batch);
                rows += batch.size();
            }
        }
        return rows;
    }

    @Override
    public Compaction compact(Filter filter, Clustering clustering) {
        return new Rearrangement(commit, context).run(filter, clustering);
    }

    @Override
    public void finish() {
        if (!cleared.isEmpty()) {
            commit.preferReplacing();
            commit.clear(cleared, context);
        }
        // The pieces share no key, so a group that one of them starts need not be searched by the next.
        Set<GroupId> present =
                snapshot.slices().get().stream().map(FileSlice::group).collect(Collectors.toSet());
        buffer.forEachPiece(piece -> apply(piece, present));
        finished = true;
    }

    private void apply(Map<String, PartitionChanges> piece, Set<GroupId> toSearch) {
        HudiSnapshot before = commit.snapshot();
        Map<String, List<FileSlice>> slices = before.slices().get().stream()
                .collect(Collectors.groupingBy(slice -> slice.group().partition()));
        Map<String, KeyRouter> routers = new TreeMap<>();
        piece.forEach((partition, changes) ->
                routers.put(partition, new KeyRouter(before, changes, slices.getOrDefault(partition, List.of()))));
        context.forEach(
                routers.values().stream()
                        .flatMap(router -> router.searches(toSearch::contains, context).stream())
                        .toList(),
                Runnable::run);
        List<GroupChange> changes = new ArrayList<>();
        routers.forEach(
                (partition, router) -> changes.addAll(router.finish(this::mayGrow, () -> commit.newGroup(partition))));
        commit.write(changes, context);
    }

    /** Rewriting a group for the sake of new keys invites a conflict, which an append must never meet. */
    private boolean mayGrow(GroupId group) {
        return commit.hasWritten(group) || !(snapshot.shape().config().generatesKeys() || commit.hasRivals());
    }

    @Override
    public void close() {
        buffer.close();
        if (!finished) {
            undo.run();
        }
    }
}
