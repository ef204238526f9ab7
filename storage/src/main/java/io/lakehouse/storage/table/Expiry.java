package io.lakehouse.storage.table;

import java.util.Set;
import java.util.function.Predicate;

/**
 * A plan to forget old versions. Locations are as the store opens them; the caller makes them canonical, and deletes
 * nothing outside the table's directory.
 */
public interface Expiry {
    /** The number of versions that it forgets. */
    int versionCount();

    /** Every file, of data or metadata, that the table needs afterwards. */
    Set<String> retainedFiles();

    /** Files that the forgotten versions need. Those that are not retained too may go at once, whatever their age. */
    Set<String> releasedFiles();

    /** Whether a file that nothing refers to must stay all the same, given its path below the table's directory. */
    boolean protects(String relativePath);

    /**
     * Commits, if there is anything to forget, on exactly the version that was planned from. Returns false if another
     * commit came first; the caller then plans again.
     *
     * @param isSpared whether the caller will not delete a file, because another table uses it or it is gone already.
     *     A format whose commit deletes released files itself must leave those.
     */
    boolean commit(Predicate<String> isSpared);
}
