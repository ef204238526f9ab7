package io.lakehouse.storage.iceberg.metadata;

import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One step from a table's metadata to the next. The steps are those of Iceberg's REST protocol, so a catalog may either
 * apply them itself or send them to a server.
 */
public sealed interface MetadataUpdate {
    void applyTo(MetadataBuilder builder);

    record UpgradeFormatVersion(int formatVersion) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.upgrade(formatVersion);
        }
    }

    /** Makes the schema current, and adds it first unless the table has one with its id. */
    record UseSchema(TableSchema schema) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.use(schema);
        }
    }

    /** Makes the spec the default, and adds it first unless the table has one with its id. */
    record UseSpec(PartitionSpec spec) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.use(spec);
        }
    }

    /** Makes the order the default, and adds it first unless the table has one with its id. */
    record UseSortOrder(SortOrder order) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.use(order);
        }
    }

    /** Exchanges a spec for one that differs only in the names of its fields. REST has no such step. */
    record RenameSpecFields(PartitionSpec renamed) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.replace(renamed);
        }
    }

    record AddSnapshot(SnapshotEntry snapshot) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.add(snapshot);
        }
    }

    record RemoveSnapshots(Set<Long> snapshotIds) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.removeSnapshots(snapshotIds);
        }
    }

    record SetRef(String name, SnapshotRef ref) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.setRef(name, ref);
        }
    }

    record RemoveRef(String name) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.removeRef(name);
        }
    }

    record SetProperties(Map<String, String> properties) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.setProperties(properties);
        }
    }

    record RemoveProperties(Set<String> keys) implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.removeProperties(keys);
        }
    }

    /**
     * Records that the table's directory has moved. REST has no such step, since no catalog moves files.
     *
     * @param snapshots every snapshot, rewritten to name its files in their new places
     * @param newPlace gives the new location of a file that moved with the table
     */
    record Relocate(String location, List<SnapshotEntry> snapshots, UnaryOperator<String> newPlace)
            implements MetadataUpdate {
        @Override
        public void applyTo(MetadataBuilder builder) {
            builder.relocate(location, snapshots, newPlace);
        }
    }
}
