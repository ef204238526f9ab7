package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.hudi.commit.HeldLock;
import io.lakehouse.storage.hudi.commit.MetadataTable;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.commit.TableLock;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A version of a table, and what a session has done on top of it. Nothing is visible to others until {@link #publish}.
 * The instant is taken by the first write, and is then a replace commit or not for good.
 */
final class PendingCommit implements AutoCloseable {
    private final TableState base;
    private final HudiSnapshot committed;
    private final TableLock lock;
    private final AtomicInteger fileNumbers = new AtomicInteger();
    private final AtomicLong keyNumbers = new AtomicLong();
    private String action;
    private @Nullable PendingInstant instant;

    /** Neither is changed in place, so that snapshots and savepoints can hold on to them. */
    private Map<GroupId, WrittenGroup> written = Map.of();

    private Set<GroupId> replaced = Set.of();

    PendingCommit(TableState base, HudiSnapshot committed, TableLock lock) {
        this.base = base;
        this.committed = committed;
        this.lock = lock;
        this.action = base.config().isMergeOnRead() ? Action.DELTA_COMMIT : Action.COMMIT;
    }

    /** The version with everything written so far. */
    HudiSnapshot snapshot() {
        if (isEmpty()) {
            return committed;
        }
        Map<GroupId, FileSlice> slices = new TreeMap<>();
        committed.slices().get().forEach(slice -> slices.put(slice.group(), slice));
        slices.keySet().removeAll(replaced);
        written.forEach((id, group) -> slices.put(id, group.slice()));
        List<FileSlice> all = List.copyOf(slices.values());
        return new HudiSnapshot(
                committed.store(),
                committed.shape(),
                () -> all,
                committed.isCommitted().or(instant().time()::equals),
                committed.merges());
    }

    boolean isEmpty() {
        return written.isEmpty() && replaced.isEmpty();
    }

    List<WriteStat> files() {
        return written.values().stream()
                .flatMap(group -> group.stats().stream())
                .toList();
    }

    Set<GroupId> replaced() {
        return replaced;
    }

    boolean hasWritten(GroupId group) {
        return written.containsKey(group);
    }

    /** Makes the instant a replace commit, unless it has been taken. */
    synchronized void preferReplacing() {
        action = Action.REPLACE_COMMIT;
    }

    /** Thread-safe. */
    synchronized PendingInstant instant() {
        if (instant == null) {
            instant = PendingInstant.begin(
                    lock, base.config(), action, base.cache().timelines());
        }
        return instant;
    }

    /** Whether, when the instant was taken, another writer was at work or had committed since our version. */
    boolean hasRivals() {
        Timeline then = instant().predecessors();
        return !then.pendingWrites().isEmpty()
                || then.commits().size() != base.timeline().commits().size();
    }

    /** Keys of the form that Hudi generates. Thread-safe. */
    BytesVector newKeys(int count) {
        return TextColumn.numbered(instant().time() + "_0_", keyNumbers.getAndAdd(count), count);
    }

    /** Thread-safe. */
    GroupId newGroup(String partition) {
        return new GroupId(partition, lock.environment().randomUuid() + "-0");
    }

    /** Thread-safe. */
    PendingFile newBaseFile(GroupId group) {
        return PendingFile.base(instant(), group, fileNumbers.getAndIncrement());
    }

    /**
     * Drops every row of some groups. Only a replace commit can drop the groups too; otherwise they get empty files.
     */
    void clear(Collection<FileSlice> slices, WorkContext context) {
        if (slices.isEmpty()) {
            return;
        }
        if (!instant().action().equals(Action.REPLACE_COMMIT)) {
            List<GroupChange> changes = slices.stream()
                    .map(slice -> GroupChange.rewriting(slice, committed.shape()))
                    .toList();
            changes.forEach(change -> change.isCleared = true);
            write(changes, context);
            return;
        }
        Set<GroupId> groups = slices.stream().map(FileSlice::group).collect(Collectors.toSet());
        Map<GroupId, WrittenGroup> kept = new TreeMap<>(written);
        kept.keySet().removeAll(groups);
        Set<GroupId> gone = new HashSet<>(replaced);
        committed.slices().get().stream()
                .map(FileSlice::group)
                .filter(groups::contains)
                .forEach(gone::add);
        written = kept;
        replaced = gone;
    }

    /** Writes a file for each change. After a failure none of them counts. */
    List<WrittenGroup> write(List<GroupChange> changes, WorkContext context) {
        if (changes.isEmpty()) {
            return List.of();
        }
        instant().checkPending();
        HudiSnapshot before = snapshot();
        List<WrittenGroup> results = Collections.synchronizedList(new ArrayList<>());
        context.forEach(changes, change -> results.add(write(before, change, context)));
        add(results);
        return results;
    }

    private WrittenGroup write(HudiSnapshot before, GroupChange change, WorkContext context) {
        GroupId id = change.slice.group();
        Optional<WrittenGroup> group = Optional.ofNullable(written.get(id));
        List<WriteStat> earlier = group.map(WrittenGroup::stats).orElse(List.of());
        if (change.needsBaseFile
                || !instant().action().equals(Action.DELTA_COMMIT)
                || group.filter(WrittenGroup::hasNewBaseFile).isPresent()) {
            return new GroupWriter(before, change, newBaseFile(id), context).writeBase(earlier);
        }
        PendingFile log = PendingFile.log(instant(), id, fileNumbers.getAndIncrement(), earlier.size() + 1);
        return new GroupWriter(before, change, log, context).writeLog(earlier);
    }

    void add(List<WrittenGroup> groups) {
        Map<GroupId, WrittenGroup> all = new TreeMap<>(written);
        groups.forEach(group -> all.put(group.slice().group(), group));
        written = all;
    }

    Runnable savepoint() {
        Map<GroupId, WrittenGroup> savedWritten = written;
        Set<GroupId> savedReplaced = replaced;
        return () -> {
            written = savedWritten;
            replaced = savedReplaced;
        };
    }

    /** The last steps that need no lock. */
    void prepare() {
        PendingInstant pending = instant();
        pending.checkPending();
        written.keySet().stream().map(GroupId::partition).distinct().forEach(pending::markPartition);
    }

    /** Call it under the table's lock, with the state that was loaded and checked under it. */
    void publish(TableState now, String operation, HeldLock held, Runnable creation) {
        MetadataTable.drop(now.place(), now.config());
        Map<String, String> extra =
                Map.of(CommitMetadata.SCHEMA, committed.shape().avroSchema());
        instant().complete(new CommitMetadata(operation, files(), replaced, extra), now.timeline(), held, creation);
    }

    @Override
    public synchronized void close() {
        if (instant != null) {
            instant.close();
            instant = null;
        }
        written = Map.of();
        replaced = Set.of();
    }
}
