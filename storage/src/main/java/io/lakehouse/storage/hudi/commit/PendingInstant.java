package io.lakehouse.storage.hudi.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.slice.GroupListing;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.InstantTimes;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.hudi.timeline.TimelineCache;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.work.Leftovers;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** An instant that this process has requested, from its first marker to its completion or rollback. */
public final class PendingInstant implements AutoCloseable {
    private static final byte[] EMPTY = new byte[0];

    private final TableLock lock;
    private final ObjectStore store;
    private final InstantFiles files;
    private final Environment.Lock ownership;
    private final Timeline timeline;
    private boolean mayBeCompleted;

    private PendingInstant(TableLock lock, InstantFiles files, Timeline timeline) {
        this.lock = lock;
        this.store = lock.place().store();
        this.files = files;
        this.timeline = timeline;
        this.ownership = lock.locking()
                .claim(files)
                .orElseThrow(() -> conflict(lock.place(), "another writer holds the instant " + files.time()));
    }

    /** Rolls back the instants of our writers that have died, and takes one later than all on the timeline. */
    public static PendingInstant begin(TableLock lock, TableConfig config, String action, TimelineCache cache) {
        return lock.call(held -> {
            TablePlace place = lock.place();
            Timeline timeline = loadWithoutFailedCreation(place, config, cache);
            Stream<String> owned = rollBackDeadWriters(lock, held, config, timeline).stream();
            String time =
                    timeAfter(Stream.concat(owned, timeline.actions().stream().map(Action::lastTime)), lock, config);
            PendingInstant instant = new PendingInstant(lock, new InstantFiles(place, config, time, action), timeline);
            try {
                // Without its owner's file, an instant would pass for another engine's and never be rolled back.
                place.store().syncDirectory(Locations.parent(instant.files.owner()));
                place.store().replace(instant.files.requested(), EMPTY);
                place.store().replace(instant.files.inflight(), EMPTY);
                held.confirm();
                return instant;
            } catch (RuntimeException e) {
                instant.close();
                throw e;
            }
        });
    }

    /**
     * The timeline, for the holder of the table's lock. A creation completes its instant and then writes the table's
     * settings, both under that lock, so one that is found between the two has failed, and is rolled back first.
     */
    public static Timeline loadWithoutFailedCreation(TablePlace place, TableConfig config, TimelineCache cache) {
        Timeline timeline = Timeline.loadUnderLock(place, config, cache);
        if (!isUnfinishedCreation(place, config, timeline)) {
            return timeline;
        }
        Action commit = timeline.commits().get(0);
        InstantFiles files = new InstantFiles(place, config, commit.time(), commit.kind());
        files.withdraw(commit.file().location());
        files.rollBack();
        files.tidy();
        return Timeline.loadUnderLock(place, config, cache);
    }

    /** The owner's file tells this from a table that has lost its settings, since it goes only once they exist. */
    public static boolean isUnfinishedCreation(TablePlace place, TableConfig config, Timeline timeline) {
        if (timeline.commits().size() != 1 || TableConfig.existsIn(place.store(), place.location())) {
            return false;
        }
        Action commit = timeline.commits().get(0);
        return place.store()
                .stat(new InstantFiles(place, config, commit.time(), commit.kind()).owner())
                .isPresent();
    }

    /** Returns the instants of all our writers, dead or alive. Those of other engines are not ours to judge. */
    public static List<String> rollBackDeadWriters(
            TableLock lock, HeldLock held, TableConfig config, Timeline timeline) {
        TablePlace place = lock.place();
        List<String> times = new ArrayList<>();
        for (StoredObject file : place.store()
                .list(Locations.child(place.location(), TableLock.DIRECTORY))
                .files()) {
            Matcher owner = InstantFiles.OWNER.matcher(file.name());
            if (owner.matches()) {
                String time = owner.group(1);
                times.add(time);
                Optional<Action> pending = timeline.pendingWrites().stream()
                        .filter(action -> action.time().equals(time))
                        .findFirst();
                InstantFiles files = new InstantFiles(
                        place, config, time, pending.map(Action::kind).orElse(Action.COMMIT));
                lock.locking().seize(files, file, held).ifPresent(abandoned -> {
                    try (abandoned) {
                        if (pending.isPresent()) {
                            files.rollBack();
                        }
                        files.tidy();
                    }
                });
            }
        }
        return times;
    }

    private static String timeAfter(Stream<String> times, TableLock lock, TableConfig config) {
        String now = InstantTimes.format(lock.environment().now(), config.zone());
        String last = times.max(Comparator.naturalOrder()).orElse("");
        if (now.compareTo(last) > 0) {
            return now;
        }
        // Counted in UTC, where no hour comes twice.
        Instant time = InstantTimes.parse(last, ZoneOffset.UTC)
                .orElseThrow(() -> Damage.of("the instant " + last + " is not a time"));
        return InstantTimes.format(time.plusMillis(1), ZoneOffset.UTC);
    }

    public static LakehouseException conflict(TablePlace place, String reason) {
        return new LakehouseException(ErrorCode.COMMIT_CONFLICT, "Could not commit to " + place.name() + ": " + reason);
    }

    public String time() {
        return files.time();
    }

    public String action() {
        return files.action();
    }

    /** The timeline just before this instant was requested. */
    public Timeline predecessors() {
        return timeline;
    }

    /** Starts a log, or the first base file of a file group. Thread-safe. */
    public OutputFile create(GroupId group, String fileName) {
        return start(group.pathOf(fileName), "CREATE");
    }

    /** Hudi sees no files in a directory that is not marked as a partition. */
    public void markPartition(String partition) {
        String location = files.inTable(new GroupId(partition, "").pathOf(GroupListing.PARTITION_MARKER));
        if (store.stat(location).isEmpty()) {
            int depth = partition.isEmpty() ? 0 : partition.split("/", -1).length;
            InstantFiles.createOnce(
                    store, location, ("commitTime=" + time() + "\npartitionDepth=" + depth + "\n").getBytes(UTF_8));
        }
    }

    /** Fails if the instant has been rolled back: a file written after that would be nobody's to delete. */
    public void checkPending() {
        if (store.stat(files.inflight()).isEmpty()) {
            throw rolledBack();
        }
    }

    private LakehouseException rolledBack() {
        return conflict(lock.place(), "another writer has rolled back the instant " + time());
    }

    /** Starts a new base file of an existing file group. Thread-safe. */
    public OutputFile rewrite(GroupId group, String fileName) {
        return start(group.pathOf(fileName), "MERGE");
    }

    /** The marker comes first, so that any engine's rollback finds the file. */
    private OutputFile start(String path, String kind) {
        String marker = files.marker(path, kind);
        store.replace(marker, EMPTY);
        OutputFile file = store.create(files.inTable(path));
        try {
            // The marker may have been moved away with the table's directory.
            if (!store.isRemote(marker) && store.stat(marker).isEmpty()) {
                throw conflict(lock.place(), "it has been dropped or renamed");
            }
            return file;
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /**
     * Publishes the commit, and no file but its own. The timeline is that which was loaded under the lock.
     *
     * @param creation for a new table, the step that makes it exist; if that certainly fails, so does the commit
     */
    public void complete(CommitMetadata commit, Timeline now, HeldLock held, Runnable creation) {
        files.deleteDataExcept(commit.files().stream().map(WriteStat::path).collect(Collectors.toSet()));
        checkPending();
        if (!lock.locking().isStillClaimed(files)
                || commit.files().stream()
                        .anyMatch(stat -> store.stat(files.inTable(stat.path())).isEmpty())) {
            throw rolledBack();
        }
        String path =
                files.completedPath(timeAfter(now.actions().stream().map(Action::lastTime), lock, files.config()));
        String location = files.inTable(path);
        byte[] content = CommitFile.encode(commit, action());
        new CommitLoop(lock.environment()).commit(lock.place().name(), () -> new Attempt() {
            @Override
            public boolean publish() {
                mayBeCompleted = true;
                held.publish(path, content, files.inflightPath());
                return true;
            }

            @Override
            public Outcome resolve() {
                return store.stat(location).isPresent() ? Outcome.COMMITTED : Outcome.UNKNOWN;
            }

            @Override
            public void discard() {
                mayBeCompleted = false;
            }
        });
        try {
            creation.run();
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                CommitLoop.runIgnoringFailure(() -> {
                    files.withdraw(location);
                    mayBeCompleted = false;
                });
            }
            throw e;
        }
        CommitLoop.runIgnoringFailure(files::tidy);
    }

    /** Rolls the instant back unless it may have completed. What this leaves, the next writer clears away. */
    @Override
    public void close() {
        Leftovers.remove(this::closeNow);
    }

    private void closeNow() {
        try (ownership) {
            if (!mayBeCompleted) {
                files.rollBack();
                files.tidy();
            }
        } catch (LakehouseException e) {
            LoggerFactory.getLogger(PendingInstant.class).warn("Cannot roll back " + files.inflight(), e);
        }
    }
}
