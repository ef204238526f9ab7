package io.lakehouse.storage.filter;

import io.lakehouse.storage.type.Field;

/** The statistics of one set of rows. Asked only for the fields that a filter names, so it may decode lazily. */
@FunctionalInterface
public interface StatisticsSource {
    StatisticsSource UNKNOWN = field -> ColumnStatistics.UNKNOWN;

    /** Bounds are boxed as the given field's type. {@link ColumnStatistics#UNKNOWN} if nothing is known. */
    ColumnStatistics statistics(Field field);
}
