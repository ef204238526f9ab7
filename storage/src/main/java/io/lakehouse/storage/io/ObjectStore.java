package io.lakehouse.storage.io;

import java.util.List;
import java.util.Optional;

/**
 * A place that holds files. Thread-safe.
 *
 * <p>A location is an absolute path or a URI-like string with {@code /} between its segments. It is never
 * percent-decoded. Directories come into being when a file is written into them. Every failure is a
 * {@code LakehouseException} that names the location; a missing file is {@code FILE_NOT_FOUND}.
 */
public interface ObjectStore {
    InputFile open(String location);

    byte[] readAll(String location);

    /** Empty if there is no such file. */
    Optional<StoredObject> stat(String location);

    /** The children of a directory; none if it does not exist. */
    Listing list(String directory);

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

    /** Deletes the file if it exists. */
    void delete(String location);

    boolean isDirectory(String location);

    /** Makes an empty directory that {@link #list} shows. */
    void createDirectory(String directory);

    /** Deletes a directory and all that it holds. */
    void deleteDirectory(String directory);

    /** Renames a directory atomically. Fails with {@code ALREADY_EXISTS} if the target exists. */
    void moveDirectory(String source, String target);

    /** One spelling for all the spellings of a location, to tell whether two of them name the same file. */
    String canonical(String location);
}
