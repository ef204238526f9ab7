package io.lakehouse.storage.catalog;

import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where dropped tables wait. Each lies in {@code .trash/<time>-<uuid>/} under the path that it had below the root, so
 * it returns to exactly the place that its metadata names. Whatever is to be deleted is first renamed to
 * {@code .trash/purged-<uuid>}, so that a crash never leaves half a table in view.
 */
final class Trash {
    private static final String DIRECTORY = ".trash";
    private static final String PURGED = "purged-";
    private static final Pattern BIN_NAME = Pattern.compile("(\\d{1,18})-[0-9a-f-]{36}");

    private final WarehouseLayout layout;
    private final ObjectStore store;
    private final Environment environment;
    private final String directory;

    /** A dropped table, at {@code path} below its {@code bin}. */
    record Item(Catalog.DroppedTable table, String bin, String path) {}

    Trash(WarehouseLayout layout, Environment environment) {
        this.layout = layout;
        this.store = layout.store();
        this.environment = environment;
        this.directory = Locations.child(layout.root(), DIRECTORY);
    }

    /** Times rise strictly, so that the last table dropped is known even if the clock stalls or steps back. */
    void add(String location) {
        long newest = store.list(directory).directories().stream()
                .flatMap(bin -> droppedAt(bin).stream())
                .mapToLong(Instant::toEpochMilli)
                .max()
                .orElse(-1);
        long millis = Math.max(environment.now().toEpochMilli(), newest + 1);
        String bin = Locations.child(directory, millis + "-" + environment.randomUuid());
        String path = location.substring(Locations.child(layout.root(), "").length());
        store.moveDirectory(location, Locations.child(bin, path));
    }

    /** Oldest first. */
    List<Item> items() {
        List<Item> items = new ArrayList<>();
        for (String name : store.list(directory).directories()) {
            droppedAt(name).ifPresent(time -> addItems(Locations.child(directory, name), time, items));
        }
        items.sort(Comparator.comparing(item -> item.table().droppedAt()));
        return items;
    }

    void restore(Item item) {
        store.moveDirectory(Locations.child(item.bin(), item.path()), Locations.child(layout.root(), item.path()));
        CommitLoop.runIgnoringFailure(() -> removeIfEmpty(item.bin()));
    }

    /** What {@link #empty} would delete. */
    List<Item> due(Duration age) {
        Instant now = environment.now();
        return items().stream()
                .filter(item -> age.isZero()
                        || Duration.between(item.table().droppedAt(), now).compareTo(age) >= 0)
                .filter(item -> !layout.sharesFiles(Locations.child(item.bin(), item.path())))
                .toList();
    }

    List<Item> empty(Duration age) {
        List<Item> due = due(age);
        due.forEach(item -> store.moveDirectory(item.bin(), freshPurgedLocation()));
        for (String name : store.list(directory).directories()) {
            if (name.startsWith(PURGED)) {
                store.deleteDirectory(Locations.child(directory, name));
            }
        }
        return due;
    }

    void purge(String location) {
        String purged = freshPurgedLocation();
        store.moveDirectory(location, purged);
        store.deleteDirectory(purged);
    }

    /** Removes a directory unless it holds a file, and tells whether it is gone. Safe against a racing writer. */
    boolean removeIfEmpty(String location) {
        if (!store.isDirectory(location)) {
            return true;
        }
        if (holdsAnything(location)) {
            return false;
        }
        String aside = freshPurgedLocation();
        store.moveDirectory(location, aside);
        if (holdsAnything(aside)) {
            store.moveDirectory(aside, location);
            return false;
        }
        store.deleteDirectory(aside);
        return true;
    }

    private boolean holdsAnything(String location) {
        Listing listing = store.list(location);
        return !listing.files().isEmpty()
                || listing.directories().stream().anyMatch(name -> holdsAnything(Locations.child(location, name)));
    }

    private void addItems(String bin, Instant time, List<Item> items) {
        for (String first : store.list(bin).directories()) {
            if (layout.isOccupied(Locations.child(bin, first))) {
                TableName name = new TableName(Catalog.DEFAULT_SCHEMA, first);
                items.add(new Item(new Catalog.DroppedTable(name, time), bin, first));
                continue;
            }
            for (String second : store.list(Locations.child(bin, first)).directories()) {
                TableName name = new TableName(first, second);
                items.add(new Item(new Catalog.DroppedTable(name, time), bin, Locations.child(first, second)));
            }
        }
    }

    private static Optional<Instant> droppedAt(String bin) {
        Matcher matcher = BIN_NAME.matcher(bin);
        return matcher.matches()
                ? Optional.of(Instant.ofEpochMilli(Long.parseLong(matcher.group(1))))
                : Optional.empty();
    }

    private String freshPurgedLocation() {
        return Locations.child(directory, PURGED + environment.randomUuid());
    }
}
