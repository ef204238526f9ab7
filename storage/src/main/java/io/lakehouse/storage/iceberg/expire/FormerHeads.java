package io.lakehouse.storage.iceberg.expire;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.TableMetadata.MetadataLogEntry;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The snapshots that branches and tags named lately, which running queries may still read. A reference that is moved
 * or dropped leaves no trace but in the earlier metadata files, so this reaches back only as far as their log does.
 */
final class FormerHeads {
    private FormerHeads() {}

    static Set<Long> since(Instant cutoff, TableState table) {
        List<MetadataLogEntry> log = table.metadata().metadataLog();
        List<String> files = new ArrayList<>();
        long superseded = table.metadata().lastUpdatedMillis();
        for (int i = log.size() - 1; i >= 0 && superseded > cutoff.toEpochMilli(); i--) {
            files.add(log.get(i).location());
            superseded = log.get(i).timestampMillis();
        }
        Set<Long> heads = new HashSet<>();
        table.files().readers().map(files, file -> headsIn(file, table)).forEach(heads::addAll);
        return heads;
    }

    /** None if the file is gone, damaged or forbidden: the table does not depend on it. */
    private static List<Long> headsIn(String file, TableState table) {
        try {
            return table.files()
                    .parse(file, content -> Json.parseMember(content, "refs"))
                    .valueStream()
                    .map(ref -> ref.path("snapshot-id").asLong())
                    .toList();
        } catch (LakehouseException e) {
            if (e.code().isOutage() || e.code() == ErrorCode.CANCELLED || e.code() == ErrorCode.TIMED_OUT) {
                throw e;
            }
            return List.of();
        }
    }
}
