package io.lakehouse.storage.hudi.timeline;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.TablePlace;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The active instants of a table as one listing found them, and the archive behind them. Thread-safe. */
public final class Timeline {
    private final ObjectStore store;
    private final TimelineCache cache;
    private final Archive archive;
    private final List<Action> actions;
    private final NavigableMap<String, Action> writes = new TreeMap<>();
    /** Every write before this time has been archived, or rolled back. */
    private final String start;

    private @Nullable Map<String, Action> archived;

    private Timeline(ObjectStore store, TimelineCache cache, Archive archive, List<Action> actions) {
        this.store = store;
        this.cache = cache;
        this.archive = archive;
        this.actions = actions;
        actions.stream()
                .filter(Action::isWrite)
                .forEach(action ->
                        writes.merge(action.time(), action, (first, second) -> first.isCompleted() ? first : second));
        // A savepoint keeps its commit active while later ones are archived.
        Set<String> saved = actions.stream()
                .filter(action -> action.kind().equals("savepoint"))
                .map(Action::time)
                .collect(Collectors.toSet());
        start = commits().isEmpty()
                ? ""
                : writes.keySet().stream()
                        .filter(time -> !saved.contains(time))
                        .findFirst()
                        .orElse(writes.firstKey());
    }

    /**
     * A listing is not one instant's view of a directory: it can show a commit and miss an earlier one, or show what an
     * archiver deleted first and miss what it deleted next. So the directory is listed again. The second listing has
     * all that completed up to the newest instant of the first, and any later one is taken as still pending.
     */
    public static Timeline load(TablePlace place, TableConfig config, TimelineCache cache) {
        List<Action> first = list(place, config);
        while (true) {
            List<Action> second = list(place, config);
            Set<String> names =
                    second.stream().map(action -> action.file().name()).collect(Collectors.toSet());
            List<Action> completed = first.stream().filter(Action::isCompleted).toList();
            if (completed.stream()
                    .allMatch(action -> names.contains(action.file().name()))) {
                String newest = completed.stream()
                        .map(Action::lastTime)
                        .max(Comparator.naturalOrder())
                        .orElse("");
                // Version 6 does not record the order of completion.
                return of(
                        place,
                        config,
                        cache,
                        second.stream()
                                .map(action -> config.hasLegacyLayout() ? action : action.asOf(newest))
                                .toList());
            }
            first = second;
        }
    }

    /** For the holder of the table's lock, while no instant completes and none is archived. */
    public static Timeline loadUnderLock(TablePlace place, TableConfig config, TimelineCache cache) {
        return of(place, config, cache, list(place, config));
    }

    /** That of a table which is about to be created. */
    public static Timeline empty(TablePlace place, TableConfig config, TimelineCache cache) {
        return of(place, config, cache, List.of());
    }

    private static Timeline of(TablePlace place, TableConfig config, TimelineCache cache, List<Action> actions) {
        String directory = Locations.child(place.location(), config.archiveDirectory());
        return new Timeline(place.store(), cache, new Archive(place.store(), directory, cache), actions);
    }

    private static List<Action> list(TablePlace place, TableConfig config) {
        return place.store().list(Locations.child(place.location(), config.timelineDirectory())).files().stream()
                .flatMap(file -> Action.of(file).stream())
                .toList();
    }

    /** Every state of every active instant. */
    public List<Action> actions() {
        return actions;
    }

    /** The active writes that have completed, by time. */
    public List<Action> commits() {
        return writes.values().stream().filter(Action::isCompleted).toList();
    }

    /** The writes that are planned, running or abandoned, by time. */
    public List<Action> pendingWrites() {
        return writes.values().stream().filter(action -> !action.isCompleted()).toList();
    }

    /** The writes that have left the active timeline, by time. */
    public List<Action> archivedCommits() {
        return archived().values().stream()
                .filter(action -> action.isWrite() && !writes.containsKey(action.time()))
                .toList();
    }

    /** Of one of {@link #commits}, even if it has been archived since. */
    public CommitMetadata metadata(Action commit) {
        try {
            return cache.commit(store, commit.file());
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return Optional.ofNullable(archive.read().get(commit.time()))
                    .flatMap(archive::metadata)
                    .orElseThrow(() -> e);
        }
    }

    /** Of an active or archived commit; empty for one in the archive of version 6. */
    public Optional<CommitMetadata> findMetadata(Action commit) {
        return isActive(commit.time()) ? Optional.of(metadata(commit)) : archive.metadata(commit);
    }

    /** Moves the completed instants before a time to the archive. Call it under the table's lock. */
    public void archiveBefore(String time) {
        new Archiver(store, archive)
                .move(actions.stream()
                        .filter(action -> action.time().compareTo(time) < 0)
                        .toList());
    }

    public boolean isActive(String time) {
        return writes.containsKey(time);
    }

    /** Whether the files and blocks that bear this instant count. */
    public boolean isCommitted(String time) {
        Action action = writes.get(time);
        return action == null ? time.compareTo(start) < 0 : action.isCompleted();
    }

    /** When a committed instant completed. */
    public String completionOf(String time) {
        Action action = isActive(time) ? writes.get(time) : archived().get(time);
        return action == null ? time : action.lastTime();
    }

    private synchronized Map<String, Action> archived() {
        if (archived == null) {
            archived = archive.read();
        }
        return archived;
    }
}
