package io.lakehouse.storage.delta.log;

import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.action.Property;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What replaying a log up to one version gives. Nobody changes the maps.
 *
 * @param version -1 for a table that does not exist yet, which has no source
 * @param transactions the newest {@code txn} action of each application
 * @param domains the newest {@code domainMetadata} action of each domain that was not removed
 */
public record LogState(
        long version,
        @Nullable Fingerprint source,
        Definition definition,
        Map<FileAction.Key, FileAction> files,
        Map<FileAction.Key, FileAction> tombstones,
        Map<String, Action> transactions,
        Map<String, Action> domains) {

    public static LogState beforeCreation(Definition definition) {
        return new LogState(-1, null, definition, Map.of(), Map.of(), Map.of(), Map.of());
    }

    public boolean exists() {
        return version >= 0;
    }

    /** The same version without the tombstones that have outlived the table's retention, as a checkpoint holds it. */
    LogState withoutExpiredTombstones(Instant now) {
        long expired = now.minus(definition.get(Property.FILE_RETENTION)).toEpochMilli();
        Map<FileAction.Key, FileAction> young = new LinkedHashMap<>(tombstones);
        young.values().removeIf(tombstone -> tombstone.deletionMillis() <= expired);
        return new LogState(version, source, definition, files, young, transactions, domains);
    }

    /** The same version with another definition and no rows. */
    public LogState redefined(Definition replacement) {
        return new LogState(version, source, replacement, Map.of(), tombstones, transactions, domains);
    }
}
