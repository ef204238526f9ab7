package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.commit.Environment;

/**
 * What all writers of a warehouse's Hudi tables share.
 *
 * @param dropsIndexes whether a table may be changed although that costs it an index that somebody asked for
 */
public record WriteSettings(Environment environment, boolean dropsIndexes) {
    /** The name of the option behind {@link #dropsIndexes}. */
    public static final String DROP_INDEXES = "hudi.drop-indexes";
}
