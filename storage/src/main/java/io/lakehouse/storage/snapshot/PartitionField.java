package io.lakehouse.storage.snapshot;

import java.util.List;
import java.util.Locale;

/**
 * One part of a table's partitioning, as SQL spells it.
 *
 * @param column the names from a column down to the source field
 * @param argument the buckets of {@code BUCKET} or the width of {@code TRUNCATE}; otherwise 0
 */
public record PartitionField(List<String> column, Transform transform, int argument) {
    /** How a partition value is derived from its source. */
    public enum Transform {
        IDENTITY,
        YEAR,
        MONTH,
        DAY,
        HOUR,
        BUCKET,
        TRUNCATE,
        VOID,
        /** One that another engine wrote and we do not know. */
        UNKNOWN
    }

    public PartitionField {
        column = List.copyOf(column);
    }

    public static PartitionField identity(String column) {
        return new PartitionField(List.of(column), Transform.IDENTITY, 0);
    }

    @Override
    public String toString() {
        String source = String.join(".", column);
        String function = transform.name().toLowerCase(Locale.ROOT);
        return switch (transform) {
            case IDENTITY -> source;
            case BUCKET, TRUNCATE -> function + "(" + argument + ", " + source + ")";
            default -> function + "(" + source + ")";
        };
    }
}
