package io.lakehouse.storage.delta.log;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Deletes the log files that only versions past the table's log retention need. */
public final class LogCleanup {
    /** A sidecar this young may belong to a checkpoint that is still being written. */
    private static final Duration MIN_SIDECAR_AGE = Duration.ofDays(1);

    private final TableState table;
    private final LogDirectory log;

    public LogCleanup(TableState table) {
        this.table = table;
        this.log = table.log();
    }

    /** The oldest version that must stay readable, by the cutoff and by the table's own retention. */
    public long oldestRetained(History history, Instant cutoff) {
        Definition definition = table.definition();
        if (!definition.get(Property.LOG_CLEANUP)) {
            return 0;
        }
        Instant expired = table.environment().now().minus(definition.get(Property.LOG_RETENTION));
        return history.versionAt(cutoff.isBefore(expired) ? cutoff : expired).orElse(0L);
    }

    /** Keeps the newest checkpoint at or before the version, that checkpoint's commit, and everything later. */
    public void keepFrom(long version) {
        LogListing listing = log.list();
        Long checkpoint = listing.checkpoints().floorKey(version);
        List<StoredObject> expired =
                checkpoint == null ? List.of() : listing.filesBefore(checkpoint).toList();
        // If the table's own file is not there after the listing, that may be of another table which took its place.
        if (expired.isEmpty() || !requireNonNull(table.state().source()).holds(log.store())) {
            return;
        }
        long kept = requireNonNull(checkpoint);
        try {
            // The checkpoint is about to become the only record of the earlier commits, so it must be readable.
            new LogLoader(log).at(kept);
            expired.forEach(log.store()::deleteIfUnchanged);
            deleteUnusedSidecars();
        } catch (LakehouseException e) {
            if (!isOvertaken(e, kept)) {
                throw e;
            }
        }
    }

    /** Whether another clean-up, which keeps only a later checkpoint, may have deleted the missing file. */
    private boolean isOvertaken(LakehouseException failure, long checkpoint) {
        boolean isMissing = failure.code() == ErrorCode.FILE_NOT_FOUND || failure.code() == ErrorCode.VERSION_NOT_FOUND;
        return isMissing && log.list().checkpoints().higherKey(checkpoint) != null;
    }

    private void deleteUnusedSidecars() {
        List<StoredObject> sidecars = log.store().list(log.sidecarDirectory()).files();
        if (sidecars.isEmpty()) {
            return;
        }
        CheckpointReader reader = new CheckpointReader(log);
        Set<String> used = log.list().wholeCheckpoints().stream()
                .flatMap(checkpoint -> reader.sidecarsOf(checkpoint).stream())
                .map(Locations::name)
                .collect(toSet());
        Instant settled = table.environment().now().minus(MIN_SIDECAR_AGE);
        for (StoredObject sidecar : sidecars) {
            if (!sidecar.name().startsWith(".")
                    && !used.contains(sidecar.name())
                    && sidecar.modified().isBefore(settled)) {
                log.store().delete(sidecar.location());
            }
        }
    }
}
