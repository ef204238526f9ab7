package io.lakehouse.jdbc;

import java.util.OptionalDouble;

/** How far a statement had come at one moment. Immutable. */
public final class Progress {
    private final long rowsRead;
    private final OptionalDouble fraction;

    Progress(long rowsRead, OptionalDouble fraction) {
        this.rowsRead = rowsRead;
        this.fraction = fraction;
    }

    /** The rows that it has taken from tables, files and other sources, without those that a scan filtered out. */
    public long rowsRead() {
        return rowsRead;
    }

    /**
     * An estimate of the share of its input that it has read, from 0 to 1, which never falls. Work such as sorting and
     * committing may remain at 1. Empty while it is being planned, and if its input has no known size or no parts.
     */
    public OptionalDouble fraction() {
        return fraction;
    }

    @Override
    public String toString() {
        String share = fraction.isPresent() ? ", " + (int) (100 * fraction.getAsDouble()) + "%" : "";
        return rowsRead + " rows read" + share;
    }
}
