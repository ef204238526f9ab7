package io.lakehouse.storage.delta.log;

import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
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

    /** The same version with another definition and no rows. */
    public LogState redefined(Definition replacement) {
        return new LogState(version, source, replacement, Map.of(), tombstones, transactions, domains);
    }
}
