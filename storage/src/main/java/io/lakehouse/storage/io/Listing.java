package io.lakehouse.storage.io;

import java.util.List;

/**
 * The direct children of a directory, each list sorted by name.
 *
 * @param directories bare names, without the parent's location
 */
public record Listing(List<StoredObject> files, List<String> directories) {
    public boolean isEmpty() {
        return files.isEmpty() && directories.isEmpty();
    }
}
