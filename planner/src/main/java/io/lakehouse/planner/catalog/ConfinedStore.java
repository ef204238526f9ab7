package io.lakehouse.planner.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.io.StoredObject;
import java.util.List;
import java.util.Optional;

/** A store that refuses every location outside one directory, symbolic links and {@code ..} resolved. */
final class ConfinedStore implements ObjectStore {
    private final ObjectStore store;
    private final String root;

    ConfinedStore(ObjectStore store, String root) {
        this.store = store;
        this.root = store.canonical(root);
    }

    @Override
    public InputFile open(String location) {
        return store.open(inside(location));
    }

    @Override
    public byte[] readAll(String location) {
        return store.readAll(inside(location));
    }

    @Override
    public Optional<StoredObject> stat(String location) {
        return store.stat(inside(location));
    }

    /** Leaves out what only links to somewhere outside. */
    @Override
    public Listing list(String directory) {
        Listing all = store.list(inside(directory));
        return new Listing(
                all.files().stream().filter(file -> allows(file.location())).toList(),
                all.directories().stream()
                        .filter(name -> allows(Locations.child(directory, name)))
                        .toList());
    }

    @Override
    public List<StoredObject> listRecursively(String directory) {
        return store.listRecursively(inside(directory));
    }

    @Override
    public OutputFile create(String location) {
        return store.create(inside(location));
    }

    @Override
    public OutputFile createReplacing(String location) {
        return store.createReplacing(inside(location));
    }

    @Override
    public boolean putIfAbsent(String location, byte[] content) {
        return store.putIfAbsent(inside(location), content);
    }

    @Override
    public void replace(String location, byte[] content) {
        store.replace(inside(location), content);
    }

    @Override
    public void delete(String location) {
        store.delete(inside(location));
    }

    @Override
    public boolean isDirectory(String location) {
        return store.isDirectory(inside(location));
    }

    @Override
    public void createDirectory(String directory) {
        store.createDirectory(inside(directory));
    }

    @Override
    public void deleteDirectory(String directory) {
        store.deleteDirectory(inside(directory));
    }

    @Override
    public void moveDirectory(String source, String target) {
        store.moveDirectory(inside(source), inside(target));
    }

    /** Not refused, since a moved table compares its old location with its new one. */
    @Override
    public String canonical(String location) {
        return store.canonical(location);
    }

    private boolean allows(String location) {
        String canonical = store.canonical(location);
        return canonical.equals(root) || Locations.isInside(canonical, root);
    }

    private String inside(String location) {
        if (!allows(location)) {
            throw new LakehouseException(
                    ErrorCode.ACCESS_DENIED, location + " is outside the warehouse, and external_access is false");
        }
        return location;
    }
}
