package io.lakehouse.storage.hudi.timeline;

import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.TablePlace;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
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

    public static Timeline load(TablePlace place, TableConfig config, TimelineCache cache) {
        ObjectStore store = place.store();
        List<Action> actions =
                store.list(Locations.child(place.location(), config.timelineDirectory())).files().stream()
                        .flatMap(file -> Action.of(file).stream())
                        .toList();
        return new Timeline(
                store,
                cache,
                new Archive(store, Locations.child(place.location(), config.archiveDirectory()), cache),
                actions);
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

    /** Of one of {@link #commits}. */
    public CommitMetadata metadata(Action commit) {
        return cache.commit(store, commit.file());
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
