package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.filter.ColumnStatistics;
import org.jspecify.annotations.Nullable;

/** Statistics of a transform's source values. */
final class SourceRange {
    private SourceRange() {}

    /** These bounds, and the counts of the results, which are null exactly where the source is. */
    static ColumnStatistics of(@Nullable Object lower, @Nullable Object upper, ColumnStatistics results) {
        return new ColumnStatistics(
                lower, upper, false, results.valueCount(), results.nullCount(), ColumnStatistics.UNKNOWN_COUNT);
    }
}
