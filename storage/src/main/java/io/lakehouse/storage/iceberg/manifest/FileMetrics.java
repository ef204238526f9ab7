package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;

/** What a manifest records about the columns of a file, each map by field id. */
public record FileMetrics(
        MetricMap columnSizes,
        MetricMap valueCounts,
        MetricMap nullCounts,
        MetricMap nanCounts,
        MetricMap lowerBounds,
        MetricMap upperBounds) {
    public static final FileMetrics NONE = new FileMetrics(
            MetricMap.EMPTY, MetricMap.EMPTY, MetricMap.EMPTY, MetricMap.EMPTY, MetricMap.EMPTY, MetricMap.EMPTY);

    ColumnStatistics statistics(Field field, long recordCount) {
        DataType type = field.type();
        if (!Transform.identity().accepts(type)) {
            return ColumnStatistics.UNKNOWN;
        }
        int id = field.id();
        // Some writers count a struct's member only where the struct is not null.
        boolean countsEveryRow = valueCounts.count(id) == recordCount;
        long nulls = countsEveryRow ? nullCounts.count(id) : ColumnStatistics.UNKNOWN_COUNT;
        long nans = type.kind().isFloatingPoint() ? nanCounts.count(id) : 0;
        return Bounds.statistics(type, lowerBounds.bound(id), upperBounds.bound(id), recordCount, nulls, nans);
    }

    long encodedLength() {
        return (long) columnSizes.encodedLength()
                + valueCounts.encodedLength()
                + nullCounts.encodedLength()
                + nanCounts.encodedLength()
                + lowerBounds.encodedLength()
                + upperBounds.encodedLength();
    }
}
