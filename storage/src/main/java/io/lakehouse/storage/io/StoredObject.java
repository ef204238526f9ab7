package io.lakehouse.storage.io;

import java.time.Instant;

/** What a store knows of a file without reading it. */
public record StoredObject(String location, long length, Instant modified) {
    /** The last segment of the location. */
    public String name() {
        return Locations.name(location);
    }
}
