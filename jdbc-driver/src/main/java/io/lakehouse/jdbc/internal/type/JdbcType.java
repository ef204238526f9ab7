package io.lakehouse.jdbc.internal.type;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Map;
import java.util.UUID;

/**
 * A type as JDBC describes it.
 *
 * @param code a constant of {@link Types}
 * @param name legal in CREATE TABLE; for nested types, once their parts are added
 * @param precision digits, characters or bytes; 0 where it does not apply
 * @param javaClass what {@code getObject} returns
 */
public record JdbcType(int code, String name, int precision, int scale, Class<?> javaClass) {
    private static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int CLOCK_LENGTH = "10:00:00.".length();
    private static final int OFFSET_LENGTH = "+00:00".length();
    private static final int UUID_LENGTH = 36;
    private static final int MICROSECOND_DIGITS = 6;
    private static final int NANOSECOND_DIGITS = 9;

    public static JdbcType of(DataType type) {
        TypeKind kind = type.kind();
        String name = kind.sqlName();
        return switch (kind) {
            case NULL -> new JdbcType(Types.NULL, name, 0, 0, Object.class);
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, name, 1, 0, Boolean.class);
            case TINYINT -> new JdbcType(Types.TINYINT, name, 3, 0, Integer.class);
            case SMALLINT -> new JdbcType(Types.SMALLINT, name, 5, 0, Integer.class);
            case INTEGER -> new JdbcType(Types.INTEGER, name, 10, 0, Integer.class);
            case BIGINT -> new JdbcType(Types.BIGINT, name, 19, 0, Long.class);
            case REAL -> new JdbcType(Types.REAL, name, 9, 0, Float.class);
            case DOUBLE -> new JdbcType(Types.DOUBLE, name, 17, 0, Double.class);
            case DECIMAL -> new JdbcType(Types.DECIMAL, name, type.precision(), type.scale(), BigDecimal.class);
            case VARCHAR -> new JdbcType(Types.VARCHAR, name, UNBOUNDED, 0, String.class);
            case VARBINARY -> new JdbcType(Types.VARBINARY, name, UNBOUNDED, 0, byte[].class);
            case UUID -> new JdbcType(Types.OTHER, name, UUID_LENGTH, 0, UUID.class);
            case VARIANT -> new JdbcType(Types.OTHER, name, 0, 0, String.class);
            case DATE -> new JdbcType(Types.DATE, name, DATE_LENGTH, 0, Date.class);
            case TIME ->
                new JdbcType(Types.TIME, name, CLOCK_LENGTH + MICROSECOND_DIGITS, MICROSECOND_DIGITS, Time.class);
            case TIMESTAMP, TIMESTAMP_NANOS, TIMESTAMP_TZ, TIMESTAMP_TZ_NANOS -> timestamp(kind);
            case INTERVAL_YEAR_MONTH -> new JdbcType(Types.OTHER, name, 0, 0, Period.class);
            case INTERVAL_DAY_TIME -> new JdbcType(Types.OTHER, name, 0, 0, Duration.class);
            case ARRAY -> new JdbcType(Types.ARRAY, type.toString(), 0, 0, Array.class);
            case MAP -> new JdbcType(Types.JAVA_OBJECT, type.toString(), 0, 0, Map.class);
            case STRUCT -> new JdbcType(Types.STRUCT, type.toString(), 0, 0, Struct.class);
        };
    }

    private static JdbcType timestamp(TypeKind kind) {
        int digits = kind.isNanosecond() ? NANOSECOND_DIGITS : MICROSECOND_DIGITS;
        int length = DATE_LENGTH + 1 + CLOCK_LENGTH + digits;
        if (kind.isZoned()) {
            return new JdbcType(
                    Types.TIMESTAMP_WITH_TIMEZONE,
                    kind.sqlName(),
                    length + OFFSET_LENGTH,
                    digits,
                    OffsetDateTime.class);
        }
        return new JdbcType(Types.TIMESTAMP, kind.sqlName(), length, digits, Timestamp.class);
    }

    public boolean isNumeric() {
        return Number.class.isAssignableFrom(javaClass);
    }

    /** The most characters that the text of a value takes. */
    public int displaySize() {
        return switch (code) {
            case Types.BOOLEAN -> "false".length();
            case Types.REAL, Types.DOUBLE -> precision + "-.E-308".length();
            case Types.DECIMAL -> precision + "-0.".length();
            default -> isNumeric() ? precision + 1 : (precision == 0 ? UNBOUNDED : precision);
        };
    }
}
