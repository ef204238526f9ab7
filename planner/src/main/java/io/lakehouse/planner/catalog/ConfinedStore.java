package io.lakehouse.planner.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ForwardingStore;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.Traffic;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A store that refuses every location outside one directory, symbolic links and {@code ..} resolved. */
final class ConfinedStore extends ForwardingStore {
    private static final Pattern CLIMB = Pattern.compile("[/\\\\]\\.\\.(?=[/\\\\]|$)");

    private final ObjectStore store;
    private final String root;

    ConfinedStore(ObjectStore store, String root) {
        this.store = store;
        this.root = store.canonical(root);
    }

    @Override
    protected ObjectStore storeFor(String location) {
        if (!allows(location)) {
            throw new LakehouseException(
                    ErrorCode.ACCESS_DENIED, location + " is outside the warehouse, and external_access is false");
        }
        return store;
    }

    @Override
    public Listing list(String directory) {
        return withoutLinksOutside(directory, super.list(directory));
    }

    @Override
    public Listing listAfter(String directory, String after, int limit) {
        return withoutLinksOutside(directory, super.listAfter(directory, after, limit));
    }

    private Listing withoutLinksOutside(String directory, Listing all) {
        return new Listing(
                all.files().stream().filter(file -> allows(file.location())).toList(),
                all.directories().stream()
                        .filter(name -> allows(Locations.child(directory, name)))
                        .toList());
    }

    @Override
    public boolean isRemote(String location) {
        return store.isRemote(location);
    }

    @Override
    public Executor background() {
        return store.background();
    }

    @Override
    public Traffic traffic() {
        return store.traffic();
    }

    /** Not refused, since a moved table compares its old location with its new one. */
    @Override
    public String canonical(String location) {
        return store.canonical(location);
    }

    private boolean allows(String location) {
        String canonical = store.canonical(location);
        return (canonical.equals(root) || Locations.isInside(canonical, root)) && climbsOnlyOutOfDirectories(location);
    }

    /** After a directory that is missing, {@code ..} is resolved as text, and links behind it would go unnoticed. */
    private boolean climbsOnlyOutOfDirectories(String location) {
        Matcher climb = CLIMB.matcher(location);
        while (climb.find()) {
            if (!store.isDirectory(location.substring(0, climb.start() + 1))) {
                return false;
            }
        }
        return true;
    }
}
