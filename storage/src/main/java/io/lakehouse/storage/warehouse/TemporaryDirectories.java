package io.lakehouse.storage.warehouse;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;

/** The directories of temporary warehouses, shared by name within the JVM and deleted when their last user leaves. */
final class TemporaryDirectories {
    private final Map<String, Shared> byName = new HashMap<>();

    private record Shared(String location, int users) {}

    /** The location for a name. Each call needs one {@link #release}. */
    synchronized String acquire(String name) {
        Shared old = byName.get(name);
        Shared shared = old == null ? new Shared(create(), 1) : new Shared(old.location(), old.users() + 1);
        byName.put(name, shared);
        return shared.location();
    }

    synchronized void release(String name) {
        Shared shared = requireNonNull(byName.remove(name));
        if (shared.users() > 1) {
            byName.put(name, new Shared(shared.location(), shared.users() - 1));
        } else {
            new LocalObjectStore().deleteDirectory(shared.location());
        }
    }

    private static String create() {
        try {
            return Locations.of(Files.createTempDirectory("lakehouse-warehouse-"));
        } catch (IOException e) {
            throw new LakehouseException(ErrorCode.IO, "Cannot create a temporary warehouse: " + e, e);
        }
    }
}
