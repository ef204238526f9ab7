package io.lakehouse.storage.catalog;

import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The trash of a disk. Each table lies in {@code .trash/<time>-<uuid>/} under the path that it had below the root, so
 * it returns to exactly the place that its metadata names. Whatever is to be deleted is first renamed to
 * {@code .trash/purged-<uuid>}, so that a crash never leaves half a table in view.
 */
final class MovingTrash implements Trash {
    private static final String PURGED = "purged-";

    private final WarehouseLayout layout;
    private final ObjectStore store;
    private final Environment environment;
    private final Bins bins;

    MovingTrash(WarehouseLayout layout, Environment environment) {
        this.layout = layout;
        this.store = layout.store();
        this.environment = environment;
        this.bins = new Bins(layout, environment);
    }

    @Override
    public void add(String location) {
        store.moveDirectory(location, Locations.child(bins.newLocation(), layout.pathOf(location)));
    }

    @Override
    public List<Item> items() {
        List<Item> items = new ArrayList<>();
        for (String name : bins.names()) {
            Bins.droppedAt(name).ifPresent(time -> addItems(bins.locationOf(name), time, items));
        }
        items.sort(Comparator.comparing(item -> item.table().droppedAt()));
        return items;
    }

    @Override
    public void restore(Item item) {
        String home = Locations.child(layout.root(), item.path());
        if (!removeIfEmpty(home)) {
            throw WarehouseLayout.inTheWay(home);
        }
        store.moveDirectory(item.location(), home);
        CommitLoop.runIgnoringFailure(() -> deleteIfEmpty(item.bin()));
    }

    @Override
    public List<Item> due(Duration age) {
        Instant now = environment.now();
        return items().stream()
                .filter(item -> item.isOlderThan(age, now) && !layout.sharesFiles(item.location()))
                .toList();
    }

    @Override
    public List<Item> empty(List<Item> due) {
        due.forEach(item -> store.moveDirectory(item.bin(), freshPurgedLocation()));
        for (String name : bins.names()) {
            if (name.startsWith(PURGED)) {
                store.deleteDirectory(bins.locationOf(name));
            } else if (bins.mayBeAbandoned(name)) {
                deleteIfEmpty(bins.locationOf(name));
            }
        }
        return due;
    }

    @Override
    public void purge(String location) {
        String purged = freshPurgedLocation();
        store.moveDirectory(location, purged);
        store.deleteDirectory(purged);
    }

    @Override
    public void makeRoom(String location) {}

    /** It goes by way of a bin, so that a table which is created in it at that moment is at worst in the trash. */
    @Override
    public boolean removeIfEmpty(String location) {
        if (!store.isDirectory(location)) {
            return true;
        }
        if (holdsAnything(location, "")) {
            return false;
        }
        String bin = bins.newLocation();
        String aside = Locations.child(bin, layout.pathOf(location));
        store.moveDirectory(location, aside);
        boolean isEmpty = !holdsAnything(aside, "");
        if (!isEmpty) {
            store.moveDirectory(aside, location);
        }
        store.deleteDirectory(bin);
        return isEmpty;
    }

    private void deleteIfEmpty(String bin) {
        if (!holdsAnything(bin, "")) {
            store.deleteDirectory(bin);
        }
    }

    /** The path, which is empty or ends with a slash, is that of the directory within the one that is asked about. */
    private boolean holdsAnything(String directory, String path) {
        Listing listing = store.list(directory);
        return listing.files().stream().anyMatch(file -> !isLitter(file, path + file.name()))
                || listing.directories().stream()
                        .anyMatch(name -> holdsAnything(Locations.child(directory, name), path + name + "/"));
    }

    /** A lock or marker, which holds no rows, of a writer whose table was dropped or renamed under it. */
    private boolean isLitter(StoredObject file, String path) {
        if (file.length() > 0 && !file.name().startsWith(".")) {
            return false;
        }
        boolean isRemnant = layout.formats().stream().anyMatch(format -> format.isRemnant(path));
        return isRemnant || (path.contains("/") && isLitter(file, path.substring(path.indexOf('/') + 1)));
    }

    private void addItems(String bin, Instant time, List<Item> items) {
        for (String first : store.list(bin).directories()) {
            if (layout.isOccupied(Locations.child(bin, first))) {
                TableName name = new TableName(Catalog.DEFAULT_SCHEMA, first);
                items.add(new Item(new Catalog.DroppedTable(name, time), bin, first, Locations.child(bin, first)));
                continue;
            }
            for (String second : store.list(Locations.child(bin, first)).directories()) {
                TableName name = new TableName(first, second);
                String path = Locations.child(first, second);
                if (holdsAnything(Locations.child(bin, path), "")) {
                    items.add(new Item(new Catalog.DroppedTable(name, time), bin, path, Locations.child(bin, path)));
                }
            }
        }
    }

    private String freshPurgedLocation() {
        return bins.locationOf(PURGED + environment.randomUuid());
    }
}
