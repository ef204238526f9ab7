package io.lakehouse.storage.iceberg.schema;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Converts values that were stored before their field was given a wider type. */
public final class Promotions {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final long NANOS_PER_DAY = 1000 * MICROS_PER_DAY;

    private Promotions() {}

    /** A value of this type, or of one that was promoted to it, as this type. */
    public static @Nullable Object promote(@Nullable Object value, DataType to) {
        if (!(value instanceof Integer narrow) || to.layout() != Layout.LONG) {
            return value;
        }
        if (!to.kind().isTimestamp()) {
            return narrow.longValue();
        }
        Long timestamp = startOfDay(narrow, to);
        if (timestamp == null) {
            throw new LakehouseException(
                    ErrorCode.NUMERIC_OVERFLOW, "The date " + LocalDate.ofEpochDay(narrow) + " does not fit " + to);
        }
        return timestamp;
    }

    /** Null if the type's range does not hold it. */
    static @Nullable Long startOfDay(int day, DataType timestampType) {
        long perDay = timestampType.kind().isNanosecond() ? NANOS_PER_DAY : MICROS_PER_DAY;
        return Math.abs((long) day) <= Long.MAX_VALUE / perDay ? Long.valueOf(day * perDay) : null;
    }
}
