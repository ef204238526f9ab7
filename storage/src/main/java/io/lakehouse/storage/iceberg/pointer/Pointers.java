package io.lakehouse.storage.iceberg.pointer;

import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The locations of current metadata files, by name. Thread-safe. */
public interface Pointers {
    /** Empty if there is no such table, or no such view. */
    Optional<String> read(Entry entry);

    /**
     * Moves every pointer in one atomic step, or returns false and moves none because one is not as expected. Fails
     * with {@code COMMIT_UNKNOWN} if the step may have happened; any other failure means that it did not.
     */
    boolean swap(List<Swap> swaps);

    /**
     * A move of one pointer.
     *
     * @param expected null if the name must be free
     * @param location the directory that the new file describes, for catalogs that show it
     * @param columns likewise, its columns
     */
    record Swap(Entry entry, @Nullable String expected, String next, String location, Schema columns) {}
}
