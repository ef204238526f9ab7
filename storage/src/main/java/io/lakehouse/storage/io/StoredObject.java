package io.lakehouse.storage.io;

import java.time.Instant;

/**
 * What a store knows of a file without reading it.
 *
 * @param version differs whenever the content does, as an ETag; empty if the store has no such thing
 */
public record StoredObject(String location, long length, Instant modified, String version) {
    public StoredObject(String location, long length, Instant modified) {
        this(location, length, modified, "");
    }

    /** Whether another look at the same location found the same file, and not one that has taken its name. */
    public boolean isSameFile(StoredObject other) {
        boolean hasVersions = !version.isEmpty() && !other.version.isEmpty();
        return length == other.length
                && (hasVersions ? version.equals(other.version) : modified.equals(other.modified));
    }

    /** The last segment of the location. */
    public String name() {
        return Locations.name(location);
    }
}
