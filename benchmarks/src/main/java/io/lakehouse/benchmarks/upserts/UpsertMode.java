package io.lakehouse.benchmarks.upserts;

import java.util.Locale;

/** The ways in which a table of each format records that a row has been replaced. */
enum UpsertMode {
    ICEBERG_COPY_ON_WRITE("iceberg", "'format-version'='2', 'write.merge.mode'='copy-on-write'"),
    ICEBERG_POSITION_DELETES("iceberg", "'format-version'='2', 'write.merge.mode'='merge-on-read'"),
    ICEBERG_DELETION_VECTORS("iceberg", "'format-version'='3', 'write.merge.mode'='merge-on-read'"),
    DELTA_COPY_ON_WRITE("delta", "'delta.enableDeletionVectors'='false'"),
    DELTA_DELETION_VECTORS("delta", "'delta.enableDeletionVectors'='true'"),
    HUDI_COW("hudi", "'primaryKey'='id', 'preCombineField'='ts', 'type'='cow'"),
    HUDI_MOR("hudi", "'primaryKey'='id', 'preCombineField'='ts', 'type'='mor'");

    private final String format;
    private final String properties;

    UpsertMode(String format, String properties) {
        this.format = format;
        this.properties = properties;
    }

    /** The name of the table that uses this mode. */
    String table() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether INSERT replaces rows by key. */
    boolean isKeyed() {
        return format.equals("hudi");
    }

    /** What follows the name in CREATE TABLE. */
    String definition() {
        return "USING " + format + " TBLPROPERTIES (" + properties + ")";
    }
}
