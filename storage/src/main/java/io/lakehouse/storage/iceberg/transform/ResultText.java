package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;

/** Partition values as text. Nothing reads it back. */
final class ResultText {
    private ResultText() {}

    static String of(DataType type, Object value) {
        return switch (type.kind()) {
            case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case REAL -> Float.toString(((Double) value).floatValue());
            case UUID -> ((Bytes) value).toUuid().toString();
            case TIME ->
                LocalTime.MIDNIGHT.plus((Long) value, ChronoUnit.MICROS).toString();
            case TIMESTAMP, TIMESTAMP_TZ -> dateTime((Long) value, ChronoUnit.MICROS);
            case TIMESTAMP_NANOS, TIMESTAMP_TZ_NANOS -> dateTime((Long) value, ChronoUnit.NANOS);
            default -> value.toString();
        };
    }

    private static String dateTime(long sinceEpoch, ChronoUnit unit) {
        return LocalDate.EPOCH.atStartOfDay().plus(sinceEpoch, unit).toString();
    }
}
