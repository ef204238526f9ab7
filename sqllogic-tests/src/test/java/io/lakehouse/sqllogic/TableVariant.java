package io.lakehouse.sqllogic;

/** A table format with one way of deleting rows. Tests of behaviour that must not depend on these run on each. */
public enum TableVariant {
    ICEBERG_DELETION_VECTORS("iceberg", ""),
    ICEBERG_POSITION_DELETES("iceberg", "format-version=2," + writeModes("merge-on-read")),
    ICEBERG_V3_COPY_ON_WRITE("iceberg", "format-version=3," + writeModes("copy-on-write")),
    ICEBERG_V2_COPY_ON_WRITE("iceberg", "format-version=2," + writeModes("copy-on-write")),
    DELTA_COPY_ON_WRITE("delta", "delta.columnMapping.mode=name,delta.enableTypeWidening=true"),
    DELTA_DELETION_VECTORS(
            "delta",
            "delta.columnMapping.mode=id,delta.enableTypeWidening=true,delta.enableDeletionVectors=true,"
                    + "delta.enableChangeDataFeed=true,delta.enableRowTracking=true,delta.enableInCommitTimestamps=true"),
    ICEBERG_V1("iceberg", "format-version=1"),
    /** Hudi tables without a primary key, for which keys are generated. */
    HUDI_COPY_ON_WRITE("hudi", "type=cow"),
    HUDI_MERGE_ON_READ("hudi", "type=mor");

    private final String format;
    private final String properties;

    TableVariant(String format, String properties) {
        this.format = format;
        this.properties = properties;
    }

    public String format() {
        return format;
    }

    /** Options for a URL's query string that make this the variant of new tables. */
    public String urlOptions() {
        return "default_format=" + format + "&default_table_properties=" + properties;
    }

    private static String writeModes(String mode) {
        return "write.delete.mode=" + mode + ",write.update.mode=" + mode + ",write.merge.mode=" + mode;
    }
}
