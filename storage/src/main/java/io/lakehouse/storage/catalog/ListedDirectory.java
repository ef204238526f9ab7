package io.lakehouse.storage.catalog;

import io.lakehouse.storage.io.ForwardingStore;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.io.Traffic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * A remote store just after one directory was listed. It answers without a request for whatever the listing shows to
 * be missing, so asking every format whether it knows the directory costs one request. Not thread-safe.
 */
final class ListedDirectory extends ForwardingStore {
    /** A table may have any number of files or partitions at its top, so only the first are listed. */
    private static final int MAX_CHILDREN = 250;

    private final ObjectStore store;
    private final String prefix;
    private final Listing first;
    private final Map<String, Boolean> laterDirectories = new HashMap<>();

    ListedDirectory(ObjectStore store, String directory) {
        this.store = store;
        prefix = Locations.child(directory, "");
        first = store.listAfter(directory, "", MAX_CHILDREN);
    }

    @Override
    protected ObjectStore storeFor(String location) {
        return store;
    }

    @Override
    public Optional<StoredObject> stat(String location) {
        if (isChild(location) && covers(Locations.name(location))) {
            return first.files().stream()
                    .filter(file -> file.location().equals(location))
                    .findFirst();
        }
        return isInMissingChild(Locations.parent(location)) ? Optional.empty() : store.stat(location);
    }

    @Override
    public Listing list(String directory) {
        return isInMissingChild(directory) ? new Listing(List.of(), List.of()) : store.list(directory);
    }

    @Override
    public boolean isDirectory(String location) {
        return !isInMissingChild(location) && (isChild(location) || store.isDirectory(location));
    }

    private boolean isChild(String location) {
        return location.startsWith(prefix) && location.indexOf('/', prefix.length()) < 0;
    }

    private boolean isInMissingChild(String directory) {
        if (!directory.startsWith(prefix)) {
            return false;
        }
        String child = directory.substring(prefix.length()).split("/", 2)[0];
        return covers(child + "/")
                ? !first.directories().contains(child)
                : !laterDirectories.computeIfAbsent(prefix + child, store::isDirectory);
    }

    /** Whether the listing reaches as far as a name. Those asked for are ASCII, so Java orders them as S3 does. */
    private boolean covers(String name) {
        return first.size() < MAX_CHILDREN
                || Stream.concat(
                                first.files().stream().map(StoredObject::name),
                                first.directories().stream().map(directory -> directory + "/"))
                        .anyMatch(listed -> listed.compareTo(name) >= 0);
    }

    @Override
    public Executor background() {
        return store.background();
    }

    @Override
    public Traffic traffic() {
        return store.traffic();
    }
}
