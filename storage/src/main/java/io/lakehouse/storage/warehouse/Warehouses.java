package io.lakehouse.storage.warehouse;

import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.DirectoryCatalog;
import io.lakehouse.storage.catalog.Metastore;
import io.lakehouse.storage.catalog.MetastoreCatalog;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.delta.DeltaFormat;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.HudiFormat;
import io.lakehouse.storage.iceberg.IcebergFormat;
import io.lakehouse.storage.iceberg.IcebergViews;
import io.lakehouse.storage.iceberg.glue.GlueMetastore;
import io.lakehouse.storage.iceberg.jdbc.DatabaseDrivers;
import io.lakehouse.storage.iceberg.jdbc.JdbcMetastore;
import io.lakehouse.storage.iceberg.rest.RestMetastore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.storage.table.TableFormat;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Opens warehouses by location: a local path, a {@code file:} URI, a path in a bucket, {@code temp:} and a name, or the
 * address of a REST catalog. The option {@code catalog} puts Glue or a JDBC catalog in charge of a path.
 */
public final class Warehouses {
    private static final String TEMPORARY = "temp:";
    private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//(localhost)?(?=/))?");
    private static final Pattern REMOTE = Pattern.compile("^([A-Za-z][A-Za-z0-9+.-]+)://");
    private static final TemporaryDirectories TEMPORARY_DIRECTORIES = new TemporaryDirectories();

    private Warehouses() {}

    /** The caller closes the catalog. A directory that does not exist is created by the first write. */
    public static Catalog open(String location) {
        return open(location, (store, root) -> store);
    }

    /** As {@link #open(String)}, through whatever store the decorator makes of the real one and the root. */
    public static Catalog open(String location, BiFunction<ObjectStore, String, ObjectStore> decorator) {
        return open(location, new ObjectStores(Map.of()), decorator);
    }

    /** As {@link #open(String, BiFunction)}. The stores are closed with the catalog, or if it cannot be opened. */
    public static Catalog open(
            String location, ObjectStores stores, BiFunction<ObjectStore, String, ObjectStore> decorator) {
        try {
            return openLocation(location, stores, decorator);
        } catch (RuntimeException e) {
            stores.close();
            throw e;
        }
    }

    private static Catalog openLocation(
            String location, ObjectStores stores, BiFunction<ObjectStore, String, ObjectStore> decorator) {
        if (location.isBlank() || location.equals(TEMPORARY)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION, "The warehouse location is empty; give a directory, or temp: and a name");
        }
        CatalogKind kind = CatalogKind.of(location, stores.properties());
        if (kind == CatalogKind.REST) {
            return openRest(location, stores, decorator);
        }
        if (ObjectStores.isInBucket(location)) {
            return openRoot(kind, stores.store().canonical(location), stores, decorator, () -> {});
        }
        if (!location.startsWith(TEMPORARY)) {
            return openRoot(kind, Locations.of(localPath(location)), stores, decorator, () -> {});
        }
        String root = TEMPORARY_DIRECTORIES.acquire(location);
        try {
            return openRoot(kind, root, stores, decorator, () -> TEMPORARY_DIRECTORIES.release(location));
        } catch (RuntimeException e) {
            TEMPORARY_DIRECTORIES.release(location);
            throw e;
        }
    }

    /** A REST catalog has no root. Each table's directory counts as one, and for other files there is none to name. */
    private static Catalog openRest(
            String address, ObjectStores stores, BiFunction<ObjectStore, String, ObjectStore> decorator) {
        Environment environment = Environment.system();
        Metastore metastore = RestMetastore.open(
                address,
                stores,
                decorator.apply(stores.store(), "/" + environment.randomUuid()),
                (location, access) -> decorator.apply(stores.store(access), location),
                environment);
        return new MetastoreCatalog(metastore, environment, stores::close);
    }

    private static Catalog openRoot(
            CatalogKind kind,
            String root,
            ObjectStores stores,
            BiFunction<ObjectStore, String, ObjectStore> decorator,
            Runnable onClose) {
        ObjectStore store = stores.store();
        // For a bucket this is also the request that shows a wrong endpoint, key or name at once. A catalog's user may
        // be allowed only the directories of certain tables.
        if (kind == CatalogKind.DIRECTORY
                && !store.isDirectory(root)
                && !store.isRemote(root)
                && store.stat(root).isPresent()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION, "The warehouse " + root + " is a file, not a directory");
        }
        Environment environment = Environment.system();
        ObjectStore decorated = decorator.apply(store, root);
        List<TableFormat> formats = formats(environment, stores.properties());
        Runnable closeAll = () -> {
            try (stores) {
                onClose.run();
            }
        };
        if (kind == CatalogKind.DIRECTORY) {
            return new DirectoryCatalog(decorated, root, formats, new IcebergViews(environment), environment, closeAll);
        }
        Metastore metastore = kind == CatalogKind.GLUE
                ? GlueMetastore.open(stores, decorated, root, formats.subList(1, formats.size()), environment)
                : JdbcMetastore.open(stores.properties(), decorated, root, environment);
        return new MetastoreCatalog(metastore, environment, closeAll);
    }

    private static Path localPath(String location) {
        String path = FILE_SCHEME.matcher(location).replaceFirst("");
        Matcher remote = REMOTE.matcher(path);
        if (remote.find()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "Warehouses at " + remote.group(1) + ":// locations are not supported");
        }
        if (location.startsWith("file:") && path.startsWith("//")) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION, location + " names a host; write file:/// before an absolute path");
        }
        try {
            return location.startsWith("file:") ? fromUri(path) : Path.of(path);
        } catch (InvalidPathException e) {
            throw new LakehouseException(ErrorCode.INVALID_OPTION, "Not a valid warehouse path: " + e.getMessage(), e);
        }
    }

    private static Path fromUri(String path) {
        try {
            return Path.of(URI.create("file:" + path));
        } catch (IllegalArgumentException e) {
            // People also write file: before a relative path, or one with spaces.
            return Path.of(path);
        }
    }

    /** Takes the drivers that were loaded for JDBC catalogs off the JVM's list, so that they can be unloaded. */
    public static void deregisterDatabaseDrivers() {
        DatabaseDrivers.deregister();
    }

    /** Every table format, the default first. */
    public static List<TableFormat> formats(Environment environment) {
        return formats(environment, Map.of());
    }

    private static List<TableFormat> formats(Environment environment, Map<String, String> options) {
        return List.of(
                new IcebergFormat(environment), new DeltaFormat(environment), new HudiFormat(environment, options));
    }

    /** The directory of the table or view that a file would lie in, if there is one within the store's reach. */
    public static Optional<String> tableAround(ObjectStore store, String file) {
        List<TableFormat> formats = formats(Environment.system());
        String directory = Locations.parent(store.canonical(file));
        try {
            for (; directory.contains("/") && !directory.endsWith("/"); directory = Locations.parent(directory)) {
                for (TableFormat format : formats) {
                    if (format.recognises(store, directory)) {
                        return Optional.of(directory);
                    }
                }
                if (new IcebergViews(Environment.system()).recognises(store, directory)) {
                    return Optional.of(directory);
                }
            }
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.ACCESS_DENIED) {
                throw e;
            }
        }
        return Optional.empty();
    }
}
