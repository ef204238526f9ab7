package io.lakehouse.storage.iceberg.store;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.iceberg.metadata.MetadataBuilder;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Requirement;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import java.util.List;

/** Updates to a table's metadata, and the version that they were made from. */
public record Commit(StoredMetadata base, List<MetadataUpdate> updates) {
    public Commit {
        updates = List.copyOf(updates);
    }

    /** What a catalog that applies the updates to a newer version must check first. */
    public List<Requirement> requirements() {
        return Requirement.of(base.metadata(), updates);
    }

    /** The metadata that follows the base. */
    public TableMetadata result(long nowMillis) {
        MetadataBuilder builder = new MetadataBuilder(base.metadata(), nowMillis);
        if (base.file() != null) {
            builder.succeeding(base.file());
        }
        return builder.apply(updates).build();
    }

    /**
     * What later metadata shows of this commit. Its snapshot is its mark; if that is missing while an older one is
     * still there, then it was never added, rather than expired.
     */
    public Attempt.Outcome outcomeIn(TableMetadata later) {
        for (MetadataUpdate update : updates) {
            if (update instanceof MetadataUpdate.AddSnapshot added) {
                if (later.snapshots().containsKey(added.snapshot().id())) {
                    return Attempt.Outcome.COMMITTED;
                }
                if (later.snapshots()
                                .keySet()
                                .containsAll(base.metadata().snapshots().keySet())
                        && !base.metadata().snapshots().isEmpty()) {
                    return Attempt.Outcome.LOST;
                }
            }
        }
        return Attempt.Outcome.UNKNOWN;
    }
}
