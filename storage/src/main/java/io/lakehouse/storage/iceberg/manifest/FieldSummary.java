package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.schema.BinaryValues;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values that one partition field takes in a manifest. The bounds leave out null and NaN. */
public record FieldSummary(
        boolean containsNull,
        @Nullable Boolean containsNaN,
        @Nullable Bytes lower,
        @Nullable Bytes upper) {
    /** One summary for each field of the spec; none at all if some field's bounds would mislead a reader. */
    static List<FieldSummary> of(BoundSpec spec, List<ManifestEntry> entries) {
        List<FieldSummary> summaries = new ArrayList<>();
        for (int index = 0; index < spec.size(); index++) {
            FieldSummary summary = of(spec.type(index), index, entries);
            if (!Bounds.hasAgreedOrder(spec.type(index)) && !Objects.equals(summary.lower, summary.upper)) {
                return List.of();
            }
            summaries.add(summary);
        }
        return summaries;
    }

    private static FieldSummary of(DataType type, int index, List<ManifestEntry> entries) {
        boolean containsNull = false;
        boolean containsNaN = false;
        Object lower = null;
        Object upper = null;
        for (ManifestEntry entry : entries) {
            Object value = entry.file().partition().values().get(index);
            if (value == null) {
                containsNull = true;
            } else if (value instanceof Double number && number.isNaN()) {
                containsNaN = true;
            } else {
                lower = lower == null || compare(value, lower) < 0 ? value : lower;
                upper = upper == null || compare(value, upper) > 0 ? value : upper;
            }
        }
        return new FieldSummary(containsNull, containsNaN, encode(type, lower), encode(type, upper));
    }

    /** Unlike SQL, bounds put -0.0 below 0.0. */
    private static int compare(Object left, Object right) {
        return left instanceof Double number ? number.compareTo((Double) right) : Values.compare(left, right);
    }

    private static @Nullable Bytes encode(DataType type, @Nullable Object value) {
        return value == null ? null : new Bytes(BinaryValues.encode(type, value));
    }

    /** Missing bounds count as unknown, not as "all null": some writers leave them out. */
    ColumnStatistics statistics(DataType type) {
        return Bounds.statistics(
                type,
                lower == null ? null : lower.array(),
                upper == null ? null : upper.array(),
                ColumnStatistics.UNKNOWN_COUNT,
                containsNull ? ColumnStatistics.UNKNOWN_COUNT : 0,
                Boolean.FALSE.equals(containsNaN) ? 0 : ColumnStatistics.UNKNOWN_COUNT);
    }
}
