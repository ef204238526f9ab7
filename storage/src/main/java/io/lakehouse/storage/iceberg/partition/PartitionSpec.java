package io.lakehouse.storage.iceberg.partition;

import java.util.List;

/** How rows are divided into partitions. */
public record PartitionSpec(int id, List<SpecField> fields) {
    public static final int FIRST_FIELD_ID = 1000;

    public PartitionSpec {
        fields = List.copyOf(fields);
    }

    public boolean isUnpartitioned() {
        return fields.stream().allMatch(SpecField::isVoid);
    }

    public int highestFieldId() {
        return fields.stream().mapToInt(SpecField::id).max().orElse(FIRST_FIELD_ID - 1);
    }
}
