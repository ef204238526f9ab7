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

    /** The last segment of the location. */
    public String name() {
        return Locations.name(location);
    }
}
