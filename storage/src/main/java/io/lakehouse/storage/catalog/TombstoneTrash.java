package io.lakehouse.storage.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.work.WorkContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The trash of a store that cannot move directories. A dropped table stays where it is, under a {@linkplain Tombstones
 * tombstone}, and its files are copied to its bin only when their place is wanted. A bin holds:
 *
 * <ul>
 *   <li>{@code .path}: where the table lay below the root;
 *   <li>{@code .moved}, while the copy in the bin is whole and is the one that counts;
 *   <li>{@code .purged}, once the table is to be deleted.
 * </ul>
 *
 * <p>Files are copied or deleted only under a tombstone, which goes last, and under the bin's {@link BinClaim}. So a
 * step that was cut short shows nothing, and whoever comes next does it again.
 */
final class TombstoneTrash implements Trash {
    private static final String PATH = ".path";
    private static final String MOVED = ".moved";
    private static final String PURGED = ".purged";
    private static final int DELETES_PER_STEP = 1000;

    private final WarehouseLayout layout;
    private final ObjectStore store;
    private final Environment environment;
    private final Bins bins;

    TombstoneTrash(WarehouseLayout layout, Environment environment) {
        this.layout = layout;
        this.store = layout.store();
        this.environment = environment;
        this.bins = new Bins(layout, environment);
    }

    @Override
    public void add(String location) {
        bury(location);
    }

    private String bury(String location) {
        String bin = bins.newLocation();
        write(Locations.child(bin, PATH), layout.pathOf(location));
        if (!store.putIfAbsent(Tombstones.in(location), Locations.name(bin).getBytes(UTF_8))) {
            store.deleteDirectory(bin);
            throw new LakehouseException(
                    ErrorCode.TABLE_NOT_FOUND, "Another connection has just dropped the table at " + location);
        }
        return bin;
    }

    @Override
    public List<Item> items() {
        return bins.names().stream()
                .flatMap(name -> itemIn(bins.locationOf(name)).stream())
                .sorted(Comparator.comparing(item -> item.table().droppedAt()))
                .toList();
    }

    private Optional<Item> itemIn(String bin) {
        Optional<Instant> time = Bins.droppedAt(Locations.name(bin));
        Optional<String> path = time.isEmpty() || has(bin, PURGED) ? Optional.empty() : pathIn(bin);
        if (path.isEmpty()) {
            return Optional.empty();
        }
        boolean moved = has(bin, MOVED);
        String location = Locations.child(moved ? bin : layout.root(), path.get());
        if (!moved && !isBuriedIn(bin, location)) {
            return Optional.empty();
        }
        String schema = Locations.parent(path.get());
        TableName name = new TableName(schema.isEmpty() ? Catalog.DEFAULT_SCHEMA : schema, Locations.name(path.get()));
        return Optional.of(new Item(new Catalog.DroppedTable(name, time.orElseThrow()), bin, path.get(), location));
    }

    @Override
    public void restore(Item item) {
        String bin = item.bin();
        String home = Locations.child(layout.root(), item.path());
        if (!isBuriedIn(bin, home)) {
            makeRoom(home);
        }
        try (BinClaim claim = BinClaim.take(store, environment, bin)) {
            if (itemIn(bin).isEmpty()) {
                throw new LakehouseException(
                        ErrorCode.TABLE_NOT_FOUND, "Table '" + item.table().name() + "' has just left the trash");
            }
            if (has(bin, MOVED)) {
                reserve(home, bin);
                copyFiles(Locations.child(bin, item.path()), home, claim);
                claim.keep();
                store.delete(Locations.child(bin, MOVED));
            }
            claim.keep();
            store.delete(Tombstones.in(home));
            CommitLoop.runIgnoringFailure(() -> deleteBin(bin));
        }
    }

    /** Hides an empty directory under the bin's tombstone. A table that is created there meanwhile keeps it. */
    private void reserve(String home, String bin) {
        if (isBuriedIn(bin, home)) {
            return;
        }
        if (!filesIn(home).isEmpty()
                || !store.putIfAbsent(Tombstones.in(home), Locations.name(bin).getBytes(UTF_8))) {
            throw WarehouseLayout.inTheWay(home);
        }
        if (!filesIn(home).isEmpty()) {
            store.delete(Tombstones.in(home));
            throw WarehouseLayout.inTheWay(home);
        }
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
        List<Item> deleted = new ArrayList<>();
        for (Item item : due) {
            if (destroy(item.bin())) {
                deleted.add(item);
            }
        }

        for (String name : bins.names()) {
            String bin = bins.locationOf(name);

            if (has(bin, PURGED) || (bins.mayBeAbandoned(name) && itemIn(bin).isEmpty())) {
                removeLeftovers(bin);
            }
        }
        return deleted;
    }

    @Override
    public void purge(String location) {
        destroy(bury(location));
    }

    /** False if the table has been brought back or deleted meanwhile. */
    private boolean destroy(String bin) {
        try (BinClaim claim = BinClaim.take(store, environment, bin)) {
            if (itemIn(bin).isEmpty()) {
                return false;
            }
            write(Locations.child(bin, PURGED), "");
            deleteEverything(bin, claim);
            return true;
        }
    }

    private void removeLeftovers(String bin) {
        try (BinClaim claim = BinClaim.take(store, environment, bin)) {
            if (itemIn(bin).isEmpty()) {
                deleteEverything(bin, claim);
            }
        }
    }

    private void deleteEverything(String bin, BinClaim claim) {
        pathIn(bin)
                .map(path -> Locations.child(layout.root(), path))
                .filter(home -> isBuriedIn(bin, home))
                .ifPresent(home -> vacate(home, claim));
        deleteBin(bin);
    }

    /** {@code .moved} goes before the copy does, and {@code .purged} after everything. */
    private void deleteBin(String bin) {
        store.delete(Locations.child(bin, MOVED));
        store.list(bin).directories().forEach(child -> store.deleteDirectory(Locations.child(bin, child)));
        store.delete(Locations.child(bin, PATH));
        store.deleteDirectory(bin);
    }

    @Override
    public void makeRoom(String location) {
        Optional<String> found = binOf(location);
        if (found.isEmpty()) {
            return;
        }
        String bin = found.get();
        try (BinClaim claim = BinClaim.take(store, environment, bin)) {
            if (!isBuriedIn(bin, location)) {
                return;
            }
            if (!has(bin, MOVED) && !has(bin, PURGED)) {
                String path = layout.pathOf(location);
                write(Locations.child(bin, PATH), path);
                copyFiles(location, Locations.child(bin, path), claim);
                write(Locations.child(bin, MOVED), "");
            }
            vacate(location, claim);
        }
    }

    /** Deletes what lies under a tombstone, and then the tombstone. The schema stays, though nothing is in it. */
    private void vacate(String location, BinClaim claim) {
        store.createDirectory(Locations.parent(location));
        List<String> files =
                filesIn(location).stream().map(StoredObject::location).toList();
        for (int start = 0; start < files.size(); start += DELETES_PER_STEP) {
            claim.keep();
            store.deleteAll(files.subList(start, Math.min(files.size(), start + DELETES_PER_STEP)));
        }
        deleteMarkers(location);
        claim.keep();
        store.delete(Tombstones.in(location));
    }

    @Override
    public boolean removeIfEmpty(String location) {
        List<String> children = store.list(location).directories().stream()
                .map(name -> Locations.child(location, name))
                .toList();
        if (children.stream().anyMatch(child -> layout.isOccupied(child) && !Tombstones.marks(store, child))) {
            return false;
        }
        children.forEach(this::makeRoom);
        if (!store.listRecursively(location).isEmpty()) {
            return false;
        }
        deleteMarkers(location);
        return true;
    }

    /** Deletes the keys that stand for empty directories, and no file that a racing writer has put there. */
    private void deleteMarkers(String directory) {
        store.list(directory).directories().forEach(child -> deleteMarkers(Locations.child(directory, child)));
        store.delete(Locations.child(directory, ""));
    }

    private void copyFiles(String from, String to, BinClaim claim) {
        WorkContext.forCallsTo(store, from).forEach(filesIn(from), file -> {
            claim.keep();
            store.copy(file, to + file.location().substring(from.length()));
        });
    }

    private List<StoredObject> filesIn(String directory) {
        return store.listRecursively(directory).stream()
                .filter(file -> !file.location().equals(Tombstones.in(directory)))
                .toList();
    }

    private boolean isBuriedIn(String bin, String location) {
        return binOf(location).filter(bin::equals).isPresent();
    }

    private Optional<String> binOf(String location) {
        return read(Tombstones.in(location)).map(name -> {
            if (Bins.droppedAt(name).isEmpty()) {
                throw new LakehouseException(
                        ErrorCode.CORRUPT_DATA, Tombstones.in(location) + " does not name a bin of the trash");
            }
            return bins.locationOf(name);
        });
    }

    private Optional<String> pathIn(String bin) {
        return read(Locations.child(bin, PATH))
                .filter(path -> List.of(path.split("/", 2)).stream().allMatch(DirectoryNames::isSafe));
    }

    private boolean has(String bin, String flag) {
        return store.stat(Locations.child(bin, flag)).isPresent();
    }

    private void write(String file, String text) {
        store.replace(file, text.getBytes(UTF_8));
    }

    private Optional<String> read(String file) {
        try {
            return Optional.of(new String(store.readAll(file), UTF_8));
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
