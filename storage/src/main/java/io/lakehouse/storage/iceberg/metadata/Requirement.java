package io.lakehouse.storage.iceberg.metadata;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What must still be true of a table for a commit's updates to be valid. These are the assertions of Iceberg's REST
 * protocol.
 */
public sealed interface Requirement {
    boolean holdsFor(TableMetadata current);

    /** The requirements under which these updates, made from {@code base}, mean what they meant. */
    static List<Requirement> of(TableMetadata base, List<MetadataUpdate> updates) {
        Set<Requirement> requirements = new LinkedHashSet<>();
        requirements.add(new SameTable(base.uuid()));
        Definitions definitions = base.definitions();
        for (MetadataUpdate update : updates) {
            if (update instanceof MetadataUpdate.SetRef set) {
                requirements.add(SameHead.of(base, set.name()));
            } else if (update instanceof MetadataUpdate.RemoveRef remove) {
                requirements.add(SameHead.of(base, remove.name()));
            } else if (update instanceof MetadataUpdate.RemoveSnapshots) {
                base.refs().keySet().forEach(name -> requirements.add(SameHead.of(base, name)));
            } else if (update instanceof MetadataUpdate.AddSnapshot) {
                // Its rows were checked against this schema, and its sequence number follows those of every branch.
                requirements.add(new SameSchema(definitions.schemaId(), definitions.lastColumnId()));
                requirements.addAll(sameBranches(base));
            } else if (update instanceof MetadataUpdate.UseSchema
                    || update instanceof MetadataUpdate.UseSpec
                    || update instanceof MetadataUpdate.UseSortOrder) {
                requirements.add(new SameSchema(definitions.schemaId(), definitions.lastColumnId()));
                requirements.add(new SameSpec(definitions.specId(), definitions.lastPartitionFieldId()));
                requirements.add(new SameSortOrder(definitions.sortOrderId()));
                // A stricter column was checked against these rows.
                requirements.addAll(sameBranches(base));
            }
        }
        return List.copyOf(requirements);
    }

    private static List<SameHead> sameBranches(TableMetadata base) {
        Stream<String> branches = base.refs().entrySet().stream()
                .filter(ref -> ref.getValue().isBranch())
                .map(Map.Entry::getKey);
        return Stream.concat(Stream.of(SnapshotRef.MAIN), branches)
                .map(name -> SameHead.of(base, name))
                .toList();
    }

    /** The table was not dropped and made again. */
    record SameTable(@Nullable String uuid) implements Requirement {
        @Override
        public boolean holdsFor(TableMetadata current) {
            return uuid == null || uuid.equalsIgnoreCase(current.uuid());
        }
    }

    /** The reference names this snapshot, or does not exist if that is null. */
    record SameHead(String ref, @Nullable Long snapshotId) implements Requirement {
        public static SameHead of(TableMetadata base, String ref) {
            return new SameHead(ref, base.head(ref).map(SnapshotEntry::id).orElse(null));
        }

        @Override
        public boolean holdsFor(TableMetadata current) {
            return equals(of(current, ref));
        }
    }

    record SameSchema(int schemaId, int lastColumnId) implements Requirement {
        @Override
        public boolean holdsFor(TableMetadata current) {
            return current.definitions().schemaId() == schemaId
                    && current.definitions().lastColumnId() == lastColumnId;
        }
    }

    record SameSpec(int specId, int lastPartitionFieldId) implements Requirement {
        @Override
        public boolean holdsFor(TableMetadata current) {
            return current.definitions().specId() == specId
                    && current.definitions().lastPartitionFieldId() == lastPartitionFieldId;
        }
    }

    record SameSortOrder(int sortOrderId) implements Requirement {
        @Override
        public boolean holdsFor(TableMetadata current) {
            return current.definitions().sortOrderId() == sortOrderId;
        }
    }
}
