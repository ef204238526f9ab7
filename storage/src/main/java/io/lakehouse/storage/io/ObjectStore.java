package io.lakehouse.storage.io;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * A place that holds files. Thread-safe.
 *
 * <p>A location is an absolute path or a URI-like string with {@code /} between its segments. It is never
 * percent-decoded. Directories come into being when a file is written into them. Every failure is a
 * {@code LakehouseException} that names the location; a missing file is {@code FILE_NOT_FOUND}.
 */
public interface ObjectStore {
    InputFile open(String location);

    /**
     * As {@link #open(String)}, but a remote store may answer from its cache without asking whether the file is there.
     *
     * @param version any text that differs whenever the location's content does; empty if there is none
     */
    default InputFile open(String location, String version) {
        return open(location);
    }

    byte[] readAll(String location);

    /** Reads a file that was just listed or examined, from a cache if that holds the same version. */
    default byte[] readAll(StoredObject file) {
        return readAll(file.location());
    }

    /** Empty if there is no such file. */
    Optional<StoredObject> stat(String location);

    /** The children of a directory; none if it does not exist. */
    Listing list(String directory);

    /** The first few children whose names sort after the given text. A directory sorts as its name and a slash. */
    default Listing listAfter(String directory, String after, int limit) {
        return list(directory).after(after, limit);
    }

    /** Every file under a directory, at any depth. Symbolic links are not followed. */
    List<StoredObject> listRecursively(String directory);

    /** Starts a file under a name that nobody else uses. */
    OutputFile create(String location);

    /**
     * Starts a file that takes the name atomically when it is finished. Until then, and after any failure, a file of
     * that name stays as it was. The default suits a store that shows no file before it is finished.
     */
    default OutputFile createReplacing(String location) {
        return create(location);
    }

    /**
     * Creates the file atomically and durably unless it exists. Of several racing callers exactly one gets true.
     * Fails with {@code COMMIT_UNKNOWN} if the file may have been created; any other failure means that it was not.
     * Its cause is a {@code SyncFailedException} if the file is there but may not be durable.
     */
    boolean putIfAbsent(String location, byte[] content);

    /** Creates or replaces the file atomically. */
    void replace(String location, byte[] content);

    /**
     * Replaces the file atomically if it still has the version that was seen. Fails as {@link #putIfAbsent} does, and
     * with {@code UNSUPPORTED} where files have no versions.
     */
    default boolean replaceIfUnchanged(StoredObject seen, byte[] content) {
        throw new LakehouseException(ErrorCode.UNSUPPORTED, seen.location() + " cannot be replaced on a condition");
    }

    /** Creates or replaces a file with the content of another. */
    default void copy(StoredObject source, String target) {
        replace(target, readAll(source.location()));
    }

    /** Deletes the file if it exists. A loss of power may bring it back, until {@link #syncDirectory}. */
    void delete(String location);

    /**
     * As {@link #delete}, unless another file has taken the name since this one was seen. That happens to numbered
     * files when a table is dropped or renamed, and another is put in its place.
     */
    default void deleteIfUnchanged(StoredObject seen) {
        if (stat(seen.location()).filter(seen::isSameFile).isPresent()) {
            delete(seen.location());
        }
    }

    /** Makes the deletions in a directory durable, if it exists and they are not so at once. */
    default void syncDirectory(String directory) {}

    /** Deletes those of the files that exist, in any order. */
    default void deleteAll(List<String> locations) {
        locations.forEach(this::delete);
    }

    boolean isDirectory(String location);

    /** Makes an empty directory that {@link #list} shows. */
    void createDirectory(String directory);

    /** Deletes a directory and all that it holds. */
    void deleteDirectory(String directory);

    /** Renames a directory atomically. Fails with {@code ALREADY_EXISTS} if the target exists. */
    void moveDirectory(String source, String target);

    /** One spelling for all the spellings of a location, to tell whether two of them name the same file. */
    String canonical(String location);

    /** Fails if this store is barred from a location. For a caller that may answer from a cache instead of reading. */
    default void checkAccess(String location) {}

    /** Whether each call for this location is a round trip over a network. Such a store cannot move directories. */
    default boolean isRemote(String location) {
        return false;
    }

    /**
     * Threads on which to wait for {@linkplain #isRemote remote} calls. A task may start late or never, so nothing may
     * wait for one that has not started.
     */
    default Executor background() {
        return task -> {};
    }

    /** The totals so far. */
    default Traffic traffic() {
        return Traffic.NONE;
    }
}
