package io.lakehouse.sqllogic.simulation;

/** The kinds of table that are simulated. Between them they take every way of committing, deleting and cleaning up. */
enum Variant {
    ICEBERG_DELETION_VECTORS("iceberg", "'format-version'='3'"),
    ICEBERG_POSITION_DELETES(
            "iceberg",
            "'format-version'='2', 'write.merge.mode'='copy-on-write',"
                    + " 'write.metadata.delete-after-commit.enabled'='true', 'write.metadata.previous-versions-max'='3'"),
    DELTA_COPY_ON_WRITE("delta", "'delta.checkpointInterval'='1', 'delta.logRetentionDuration'='interval 8 days'"),
    DELTA_DELETION_VECTORS(
            "delta",
            "'delta.enableDeletionVectors'='true', 'delta.enableChangeDataFeed'='true',"
                    + " 'delta.enableRowTracking'='true', 'delta.enableInCommitTimestamps'='true',"
                    + " 'delta.checkpointPolicy'='v2', 'delta.checkpointInterval'='7'"),
    HUDI_COPY_ON_WRITE("hudi", "'primaryKey'='id', 'type'='cow'"),
    HUDI_MERGE_ON_READ("hudi", "'primaryKey'='id', 'type'='mor'");

    private final String format;
    private final String properties;

    Variant(String format, String properties) {
        this.format = format;
        this.properties = properties;
    }

    /** What follows the columns in CREATE TABLE. */
    String clauses() {
        return "USING " + format + " PARTITIONED BY (p) TBLPROPERTIES (" + properties + ")";
    }
}
