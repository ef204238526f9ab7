package io.lakehouse.benchmarks.deletes;

import java.util.Locale;

/** The ways in which an Iceberg or a Delta table records deleted rows. */
enum DeleteMode {
    COPY_ON_WRITE("iceberg", "'format-version'='2', 'write.delete.mode'='copy-on-write'"),
    POSITION_DELETES("iceberg", "'format-version'='2', 'write.delete.mode'='merge-on-read'"),
    DELETION_VECTORS("iceberg", "'format-version'='3', 'write.delete.mode'='merge-on-read'"),
    DELTA_COPY_ON_WRITE("delta", "'delta.enableDeletionVectors'='false'"),
    DELTA_DELETION_VECTORS("delta", "'delta.enableDeletionVectors'='true'");

    private final String format;
    private final String properties;

    DeleteMode(String format, String properties) {
        this.format = format;
        this.properties = properties;
    }

    /** The name of the table that uses this mode. */
    String table() {
        return name().toLowerCase(Locale.ROOT);
    }

    String format() {
        return format;
    }

    String properties() {
        return properties;
    }
}
