package io.lakehouse.storage.iceberg.store;

import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table's metadata.
 *
 * @param file where it was read from; null for the empty metadata that a new table starts from
 * @param readOnlyReason why this store cannot commit on top of it, if it cannot
 */
public record StoredMetadata(
        TableMetadata metadata,
        @Nullable String file,
        @Nullable String readOnlyReason) {
    public static StoredMetadata ofNewTable(int formatVersion, String location, UUID uuid) {
        return new StoredMetadata(TableMetadata.empty(formatVersion, location, uuid), null, null);
    }
}
