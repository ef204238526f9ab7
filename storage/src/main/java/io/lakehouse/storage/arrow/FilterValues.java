package io.lakehouse.storage.arrow;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** Boxes a caller's Java value as a field's type, exactly or not at all. */
final class FilterValues {
    private static final int MICROSECOND_DIGITS = 6;
    private static final int NANOSECOND_DIGITS = 9;

    private FilterValues() {}

    static Object box(Field field, Object value) {
        try {
            return convert(field.type(), value);
        } catch (ClassCastException | ArithmeticException | NumberFormatException e) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot compare column '" + field.name() + "' of type " + field.type() + " exactly with the "
                            + value.getClass().getSimpleName() + " " + value,
                    e);
        }
    }

    private static Object convert(DataType type, Object value) {
        return switch (type.kind()) {
            case BOOLEAN -> (Boolean) value;
            case TINYINT, SMALLINT, INTEGER -> decimal(value).intValueExact();
            case BIGINT -> decimal(value).longValueExact();
            case REAL -> exactFloat(((Number) value).doubleValue());
            case DOUBLE -> ((Number) value).doubleValue();
            case DECIMAL -> fitted(decimal(value).setScale(type.scale()), type);
            case VARCHAR -> (String) value;
            case VARBINARY -> new Bytes(((byte[]) value).clone());
            case UUID -> Bytes.of((UUID) value);
            case DATE -> Math.toIntExact(((LocalDate) value).toEpochDay());
            case TIME ->
                sinceEpoch(type, ((LocalTime) value).atDate(LocalDate.EPOCH).toInstant(ZoneOffset.UTC));
            case TIMESTAMP, TIMESTAMP_NANOS -> sinceEpoch(type, ((LocalDateTime) value).toInstant(ZoneOffset.UTC));
            case TIMESTAMP_TZ, TIMESTAMP_TZ_NANOS -> sinceEpoch(type, (Instant) value);
            default -> throw new ClassCastException(type + " takes only null tests");
        };
    }

    private static BigDecimal decimal(Object value) {
        return new BigDecimal(((Number) value).toString());
    }

    private static BigDecimal fitted(BigDecimal value, DataType type) {
        if (value.precision() > type.precision()) {
            throw new ArithmeticException("too many digits");
        }
        return value;
    }

    private static double exactFloat(double value) {
        if (Double.compare((float) value, value) != 0) {
            throw new ArithmeticException("not a float");
        }
        return value;
    }

    private static long sinceEpoch(DataType type, Instant instant) {
        BigDecimal seconds = BigDecimal.valueOf(instant.getEpochSecond())
                .add(BigDecimal.valueOf(instant.getNano(), NANOSECOND_DIGITS));
        return seconds.movePointRight(type.kind().isNanosecond() ? NANOSECOND_DIGITS : MICROSECOND_DIGITS)
                .longValueExact();
    }
}
