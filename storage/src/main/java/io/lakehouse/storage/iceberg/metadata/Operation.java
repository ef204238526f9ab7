package io.lakehouse.storage.iceberg.metadata;

import java.util.Locale;

/** What a snapshot did. Other writers choose their conflict checks by it, so it must be truthful. */
public enum Operation {
    /** Only data files were added. */
    APPEND,
    /** Files were exchanged and no row changed. */
    REPLACE,
    /** Rows were both added and removed. */
    OVERWRITE,
    /** Rows were removed and no data file was added. */
    DELETE;

    /** The name in a snapshot's summary. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
