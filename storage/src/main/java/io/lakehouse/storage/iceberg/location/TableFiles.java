package io.lakehouse.storage.iceberg.location;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.work.WorkContext;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Opens the files that a table's metadata names. If the table was moved or copied, paths under its recorded location
 * are mapped to where it lies now. That happens only here: everywhere else a path is the exact string in the metadata.
 */
public final class TableFiles {
    private static final Pattern SCHEME_SPELLING = Pattern.compile("^(?:file:/+|s3[an]://)");

    private final ObjectStore store;
    private final String directory;

    /** Null unless the table has moved. */
    private final @Nullable String formerDirectory;

    public TableFiles(ObjectStore store, String directory, String recordedLocation) {
        this.store = store;
        this.directory = directory;
        formerDirectory = isSamePlace(store, directory, recordedLocation) ? null : respell(recordedLocation);
    }

    private static boolean isSamePlace(ObjectStore store, String directory, String recorded) {
        try {
            return directory.equals(recorded) || store.canonical(directory).equals(store.canonical(recorded));
        } catch (LakehouseException notOfThisStore) {
            return false;
        }
    }

    private static String respell(String path) {
        return SCHEME_SPELLING.matcher(path).replaceFirst(path.startsWith("file:") ? "/" : "s3://");
    }

    public ObjectStore store() {
        return store;
    }

    public boolean hasMoved() {
        return formerDirectory != null;
    }

    /** Where the file that the metadata calls {@code path} is. */
    public String resolve(String path) {
        if (formerDirectory == null) {
            return path;
        }
        String spelled = respell(path);
        boolean moved = spelled.equals(formerDirectory) || Locations.isInside(spelled, formerDirectory);
        return moved ? directory + spelled.substring(formerDirectory.length()) : path;
    }

    /** As {@link #resolve}, for the key of a cache that connections with different rights share. */
    public String resolveForCache(String path) {
        String location = resolve(path);
        store.checkAccess(location);
        return location;
    }

    public InputFile open(String path) {
        return store.open(resolve(path));
    }

    /** See {@link ObjectStore#open(String, String)}. */
    public InputFile open(String path, String version) {
        return store.open(resolve(path), version);
    }

    /** For reading many of the table's files. */
    public WorkContext readers() {
        return WorkContext.forCallsTo(store, directory);
    }

    /** Reads and parses a whole file, and names it in any failure. */
    public <T> T parse(String path, Function<byte[], T> parser) {
        String location = resolve(path);
        byte[] content = store.readAll(location);
        try {
            return parser.apply(content);
        } catch (LakehouseException e) {
            throw e.at(location);
        }
    }
}
