package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.hudi.commit.MetadataTable;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.commit.TableLock;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.work.WorkContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A version of a table, and the files that a session has written on top of it. Nothing is visible to others until
 * {@link #publish}.
 */
final class PendingCommit implements AutoCloseable {
    private final TableState base;
    private final HudiSnapshot committed;
    private final TableLock lock;
    private final AtomicInteger fileNumbers = new AtomicInteger();

    private @Nullable PendingInstant instant;
    /** Never changed in place, so that snapshots and savepoints can hold on to it. */
    private Map<GroupId, WrittenGroup> written = Map.of();

    PendingCommit(TableState base, HudiSnapshot committed, TableLock lock) {
        this.base = base;
        this.committed = committed;
        this.lock = lock;
    }

    /** The version with everything written so far. */
    HudiSnapshot snapshot() {
        if (instant == null) {
            return committed;
        }
        Map<GroupId, FileSlice> slices = new TreeMap<>();
        committed.slices().get().forEach(slice -> slices.put(slice.group(), slice));
        written.forEach((id, group) -> slices.put(id, group.slice()));
        List<FileSlice> all = List.copyOf(slices.values());
        return new HudiSnapshot(
                committed.store(),
                committed.shape(),
                () -> all,
                committed.isCommitted().or(instant.time()::equals));
    }

    List<WriteStat> files() {
        return written.values().stream().map(WrittenGroup::stat).toList();
    }

    GroupId newGroup(String partition) {
        return new GroupId(partition, lock.environment().randomUuid() + "-0");
    }

    /** Writes a file for each change. After a failure none of them counts. */
    List<WrittenGroup> write(List<GroupChange> changes, WorkContext context) {
        if (changes.isEmpty()) {
            return List.of();
        }
        if (instant == null) {
            instant = PendingInstant.begin(lock, base.config(), base.cache());
        }
        PendingInstant pending = instant;
        HudiSnapshot before = snapshot();
        Map<GroupId, WrittenGroup> results = new ConcurrentHashMap<>();
        context.forEach(changes, change -> {
            GroupId id = change.slice.group();
            GroupWriter writer = new GroupWriter(before, pending, change, fileNumbers.getAndIncrement(), context);
            results.put(id, writer.write(Optional.ofNullable(written.get(id)).map(WrittenGroup::stat)));
        });
        Map<GroupId, WrittenGroup> all = new TreeMap<>(written);
        all.putAll(results);
        written = all;
        return List.copyOf(results.values());
    }

    Runnable savepoint() {
        Map<GroupId, WrittenGroup> saved = written;
        return () -> written = saved;
    }

    /** Call it under the table's lock, with the state that was loaded and checked under it. */
    void publish(TableState now, String operation) {
        if (instant != null && !written.isEmpty()) {
            MetadataTable.drop(now.place(), now.config());
            instant.complete(
                    new CommitMetadata(
                            operation,
                            files(),
                            Set.of(),
                            Map.of(CommitMetadata.SCHEMA, committed.shape().avroSchema())),
                    now.timeline());
        }
    }

    @Override
    public void close() {
        if (instant != null) {
            instant.close();
            instant = null;
        }
    }
}
