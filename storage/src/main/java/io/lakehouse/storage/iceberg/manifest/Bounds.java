package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.schema.BinaryValues;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns stored bounds into statistics, keeping only what can be trusted. */
public final class Bounds {
    private Bounds() {}

    static ColumnStatistics statistics(
            DataType type, byte @Nullable [] lower, byte @Nullable [] upper, long values, long nulls, long nans) {
        if (!hasAgreedOrder(type) && !Arrays.equals(lower, upper)) {
            return new ColumnStatistics(null, null, false, values, nulls, nans);
        }
        boolean exact = type.layout() != Layout.BYTES && type.layout() != Layout.DOUBLE;
        return new ColumnStatistics(
                BinaryValues.decode(type, lower), BinaryValues.decode(type, upper), exact, values, nulls, nans);
    }

    /** Some implementations compare UUIDs as signed numbers and others as bytes. */
    public static boolean hasAgreedOrder(DataType type) {
        return type.kind() != TypeKind.UUID;
    }
}
