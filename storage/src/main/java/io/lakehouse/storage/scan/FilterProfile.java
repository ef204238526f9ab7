package io.lakehouse.storage.scan;

/** What one filter has lately cost and rejected, over all the threads of a scan. */
final class FilterProfile {
    /** Older measurements lose half their weight every so many rows: data drifts, and code gets compiled. */
    private static final long HALF_LIFE_ROWS = 1 << 18;

    private static final long MIN_ROWS_TO_JUDGE = 1 << 14;
    private static final double MIN_USEFUL_REJECTION = 0.2;

    private long nanos;
    private long seen;
    private long rejected;

    /** The time includes decoding the columns that the filter was first to need. */
    synchronized void record(long elapsedNanos, int rowsIn, int rowsOut) {
        if (seen > HALF_LIFE_ROWS) {
            nanos /= 2;
            seen /= 2;
            rejected /= 2;
        }
        nanos += elapsedNanos;
        seen += rowsIn;
        rejected += rowsIn - rowsOut;
    }

    /** Filters run in ascending order of this; one that has not run yet comes first, to be measured. */
    synchronized double nanosPerRejectedRow() {
        return nanos / (rejected + 1.0);
    }

    synchronized boolean rejectsLittle() {
        return seen >= MIN_ROWS_TO_JUDGE && rejected < MIN_USEFUL_REJECTION * seen;
    }
}
