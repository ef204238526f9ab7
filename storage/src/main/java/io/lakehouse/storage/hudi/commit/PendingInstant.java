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
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An instant that this process has requested, from its first marker to its completion or rollback. */
public final class PendingInstant implements AutoCloseable {
    private static final byte[] EMPTY = new byte[0];

    private final TableLock lock;
    private final ObjectStore store;
    private final InstantFiles files;
    private final Environment.Lock ownership;
    private boolean mayBeCompleted;

    private PendingInstant(TableLock lock, InstantFiles files) {
        this.lock = lock;
        this.store = lock.place().store();
        this.files = files;
        this.ownership = lock.environment()
                .tryLock(files.owner())
                .orElseThrow(() -> conflict(lock.place(), "another writer holds the instant " + files.time()));
    }

    /** Rolls back the instants of our writers that have died, and takes one later than all on the timeline. */
    public static PendingInstant begin(TableLock lock, TableConfig config, TimelineCache cache) {
        return lock.call(() -> {
            TablePlace place = lock.place();
            Timeline timeline = Timeline.load(place, config, cache);
            Stream<String> owned = rollBackDeadWriters(lock, config, timeline).stream();
            String time =
                    timeAfter(Stream.concat(owned, timeline.actions().stream().map(Action::lastTime)), lock, config);
            PendingInstant instant = new PendingInstant(lock, new InstantFiles(place, config, time));
            try {
                place.store().replace(instant.files.requested(), EMPTY);
                place.store().replace(instant.files.inflight(), EMPTY);
                return instant;
            } catch (RuntimeException e) {
                instant.ownership.close();
                throw e;
            }
        });
    }

    /** Returns the instants of all our writers, dead or alive. Those of other engines are not ours to judge. */
    private static List<String> rollBackDeadWriters(TableLock lock, TableConfig config, Timeline timeline) {
        TablePlace place = lock.place();
        List<String> times = new ArrayList<>();
        for (StoredObject file : place.store()
                .list(Locations.child(place.location(), TableLock.DIRECTORY))
                .files()) {
            Matcher owner = InstantFiles.OWNER.matcher(file.name());
            if (owner.matches()) {
                InstantFiles files = new InstantFiles(place, config, owner.group(1));
                times.add(files.time());
                lock.environment().tryLock(files.owner()).ifPresent(abandoned -> {
                    try (abandoned) {
                        if (timeline.isActive(files.time()) && !timeline.isCommitted(files.time())) {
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

    /** Starts a log, or the first base file of a file group. Thread-safe. */
    public OutputFile create(GroupId group, String fileName) {
        String partitionMarker = files.inTable(group.pathOf(GroupListing.PARTITION_MARKER));
        if (store.stat(partitionMarker).isEmpty()) {
            int depth = group.partition().isEmpty() ? 0 : group.partition().split("/", -1).length;
            store.putIfAbsent(
                    partitionMarker, ("commitTime=" + time() + "\npartitionDepth=" + depth + "\n").getBytes(UTF_8));
        }
        return start(group.pathOf(fileName), "CREATE");
    }

    /** Starts a new base file of an existing file group. Thread-safe. */
    public OutputFile rewrite(GroupId group, String fileName) {
        return start(group.pathOf(fileName), "MERGE");
    }

    /** The marker comes first, so that any engine's rollback finds the file. */
    private OutputFile start(String path, String kind) {
        store.replace(files.marker(path, kind), EMPTY);
        return store.create(files.inTable(path));
    }

    /** Publishes the commit, and no file but its own. Call it under the table's lock, with the timeline as it is now. */
    public void complete(CommitMetadata commit, Timeline timeline) {
        files.deleteDataExcept(commit.files().stream()
                .map(stat -> stat.group().pathOf(stat.fileName()))
                .collect(Collectors.toSet()));
        boolean intact = store.stat(files.inflight()).isPresent()
                && commit.files().stream()
                        .allMatch(stat -> store.stat(files.inTable(stat.group().pathOf(stat.fileName())))
                                .isPresent());
        if (!intact) {
            throw conflict(lock.place(), "another engine has rolled back the instant " + time());
        }
        String location =
                files.completed(timeAfter(timeline.actions().stream().map(Action::lastTime), lock, files.config()));
        byte[] content = CommitFile.encode(commit);
        new CommitLoop(lock.environment()).commit(lock.place().name(), () -> new Attempt() {
            @Override
            public boolean publish() {
                mayBeCompleted = true;
                // No other writer uses this name, so a file that is there already is this one.
                store.putIfAbsent(location, content);
                return true;
            }

            @Override
            public Outcome resolve() {
                return store.stat(location).isPresent() ? Outcome.COMMITTED : Outcome.UNKNOWN;
            }

            @Override
            public void afterCommit() {
                files.tidy();
            }

            @Override
            public void discard() {
                mayBeCompleted = false;
            }
        });
    }

    /** Rolls the instant back unless it may have completed. What this leaves, the next writer clears away. */
    @Override
    public void close() {
        try (ownership) {
            if (!mayBeCompleted) {
                files.rollBack();
                files.tidy();
            }
        } catch (LakehouseException e) {
            System.getLogger(PendingInstant.class.getName())
                    .log(System.Logger.Level.WARNING, "Cannot roll back " + files.inflight(), e);
        }
    }
}
