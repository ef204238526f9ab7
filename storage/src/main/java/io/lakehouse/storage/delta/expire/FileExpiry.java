package io.lakehouse.storage.delta.expire;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.log.CheckpointWriter;
import io.lakehouse.storage.delta.log.CommitBuilder;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.History;
import io.lakehouse.storage.delta.log.LogCleanup;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.Expiry;
import io.lakehouse.storage.table.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/**
 * Releases the files that were removed from the table before a cutoff.
 *
 * <p>Before any of them is deleted, a commit records the oldest version that stays whole. A RESTORE that raced with it
 * either came first, and the plan is made again, or sees the record and is refused.
 */
public final class FileExpiry implements Expiry {
    private static final String OPERATION = "VACUUM START";
    private static final String OLDEST_RETAINED = "oldestRetainedVersion";

    private final TableState table;
    private final Set<String> retained = new HashSet<>();
    private final Set<String> released = new HashSet<>();
    private final long oldestWhole;
    private final long oldestLogged;
    private final int forgottenVersions;

    public FileExpiry(TableState table, Instant requestedCutoff) {
        table.definition().protocol().checkWritable(table.name());
        this.table = table;
        Instant cutoff = cutoffOf(table, requestedCutoff);
        History history = table.history();
        oldestWhole = history.versionAt(cutoff).orElse(-1L);
        oldestLogged = new LogCleanup(table).oldestRetained(history, cutoff);
        forgottenVersions = history.versions().headSet(oldestLogged).size();
        table.state().files().values().forEach(file -> retained.addAll(file.storedFiles()));
        for (FileAction tombstone : table.state().tombstones().values()) {
            (tombstone.deletionMillis() > cutoff.toEpochMilli() ? retained : released).addAll(tombstone.storedFiles());
        }
        // Checkpoints drop tombstones after the table's own retention, which may be shorter than this one.
        history.versions().tailSet(oldestWhole, true).forEach(this::retainFilesOf);
        // They also drop them while the log can still restore the versions before.
        history.versions().headSet(oldestWhole, true).forEach(this::releaseFilesRemovedBy);
    }

    /** A retention that the table states is never cut short. */
    private static Instant cutoffOf(TableState table, Instant requested) {
        Definition definition = table.definition();
        Instant own = table.environment().now().minus(definition.get(Property.FILE_RETENTION));
        return definition.properties().containsKey(Property.FILE_RETENTION.name()) && own.isBefore(requested)
                ? own
                : requested;
    }

    private void retainFilesOf(long version) {
        List<Action> commit = History.unlessCleanedUp(() -> table.log().readCommit(version))
                .orElseThrow(() -> table.conflict("cleaned up its log"));
        for (Action action : commit) {
            if (action.is(Action.ADD)
                    || action.is(Action.CHANGE_FILE)
                    || (action.is(Action.REMOVE) && version > oldestWhole)) {
                retained.addAll(new FileAction(table.place().location(), action.body()).storedFiles());
            }
        }
    }

    private void releaseFilesRemovedBy(long version) {
        for (Action action :
                History.unlessCleanedUp(() -> table.log().readCommit(version)).orElse(List.of())) {
            if (action.is(Action.REMOVE)) {
                released.addAll(new FileAction(table.place().location(), action.body()).storedFiles());
            }
        }
    }

    /** Whether a VACUUM has set out to delete files that only versions as old as this one need. */
    public static boolean hasReleased(TableState table, long version) {
        return History.unlessCleanedUp(() -> recordsRelease(table, version)).orElse(true);
    }

    private static boolean recordsRelease(TableState table, long version) {
        return table.history().versions().tailSet(version, false).stream()
                .map(table.log()::readCommit)
                .anyMatch(commit -> oldestRetainedBy(commit) > version);
    }

    /** -1 unless the commit is that of a VACUUM. */
    private static long oldestRetainedBy(List<Action> commit) {
        return History.commitInfo(commit)
                .path("operationParameters")
                .path(OLDEST_RETAINED)
                .asLong(-1);
    }

    /**
     * The removed files that an earlier version may still need. The log is read only if some belong to another table,
     * since that table must keep them until a VACUUM of this one has let them go.
     */
    public static Collection<FileAction> neededTombstones(TableState table) {
        Collection<FileAction> all = table.state().tombstones().values();
        boolean borrows = all.stream()
                .flatMap(tombstone -> tombstone.storedFiles().stream())
                .anyMatch(file -> !Locations.isInside(file, table.place().location()));
        return borrows
                ? History.unlessCleanedUp(() -> removedSinceRelease(table))
                        .flatMap(found -> found)
                        .orElse(all)
                : all;
    }

    /** Empty if the log does not show a VACUUM and all that came after the oldest version that it kept. */
    private static Optional<Collection<FileAction>> removedSinceRelease(TableState table) {
        List<FileAction> removed = new ArrayList<>();
        Set<Long> logged = table.history().versions();
        long oldestRetained = -1;
        for (long version = table.version(); version > oldestRetained; version--) {
            if (!logged.contains(version)) {
                return Optional.empty();
            }
            List<Action> commit = table.log().readCommit(version);
            oldestRetained = Math.max(oldestRetained, oldestRetainedBy(commit));
            commit.stream()
                    .filter(action -> action.is(Action.REMOVE))
                    .forEach(action -> removed.add(new FileAction(table.place().location(), action.body())));
        }
        return oldestRetained < 0 ? Optional.empty() : Optional.of(removed);
    }

    @Override
    public int versionCount() {
        return forgottenVersions;
    }

    @Override
    public Set<String> retainedFiles() {
        return retained;
    }

    @Override
    public Set<String> releasedFiles() {
        return released;
    }

    @Override
    public boolean protects(String relativePath) {
        List<String> names = List.of(relativePath.split("/", -1));
        return names.get(0).equals("metadata") || names.stream().anyMatch(FileExpiry::isHidden);
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".")
                || (name.startsWith("_")
                        && !name.contains("=")
                        && !name.equals("_change_data")
                        && !name.equals("_delta_index"));
    }

    @Override
    public boolean commit(Predicate<String> isSpared) {
        boolean deletesData = released.stream().anyMatch(file -> !retained.contains(file) && !isSpared.test(file));
        boolean needsRecord = deletesData || releasesBorrowedFiles();
        if (!(needsRecord ? record() : table.refresh().version() == table.version())) {
            return false;
        }
        if (forgottenVersions > 0) {
            try {
                new CheckpointWriter(table.at(new Version.Id(oldestLogged))).write();
            } catch (LakehouseException e) {
                if (e.code() != ErrorCode.VERSION_NOT_FOUND) {
                    throw e;
                }
            }
            new LogCleanup(table).keepFrom(oldestLogged);
        }
        return true;
    }

    private boolean releasesBorrowedFiles() {
        return neededTombstones(table).stream()
                .flatMap(tombstone -> tombstone.storedFiles().stream())
                .filter(file -> released.contains(file) && !retained.contains(file))
                .anyMatch(file -> !Locations.isInside(file, table.place().location()));
    }

    private boolean record() {
        AtomicBoolean isCurrent = new AtomicBoolean();
        new CommitLoop(table.environment()).commit(table.name(), () -> {
            isCurrent.set(table.refresh().version() == table.version());
            CommitBuilder commit = new CommitBuilder(table);
            commit.setParameter(OLDEST_RETAINED, Long.toString(oldestWhole));
            return isCurrent.get() ? commit.attempt(OPERATION) : Attempt.nothing();
        });
        return isCurrent.get();
    }
}
