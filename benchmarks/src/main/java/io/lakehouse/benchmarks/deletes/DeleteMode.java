package io.lakehouse.benchmarks.deletes;

import java.util.Locale;

/** The ways in which an Iceberg table records deleted rows. */
enum DeleteMode {
    COPY_ON_WRITE(2, "copy-on-write"),
    POSITION_DELETES(2, "merge-on-read"),
    DELETION_VECTORS(3, "merge-on-read");

    private final int formatVersion;
    private final String writeMode;

    DeleteMode(int formatVersion, String writeMode) {
        this.formatVersion = formatVersion;
        this.writeMode = writeMode;
    }

    /** The name of the table that uses this mode. */
    String table() {
        return name().toLowerCase(Locale.ROOT);
    }

    String properties() {
        return "'format-version'='" + formatVersion + "', 'write.delete.mode'='" + writeMode + "'";
    }
}
