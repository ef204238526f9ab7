package io.lakehouse.jdbc.internal.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/**
 * One value that is not null, and its conversions to Java. A conversion that would change a number's whole part, or
 * that makes no sense, fails.
 *
 * @param value boxed as {@link TypeKind} describes
 */
record Cell(DataType type, Object value, Presentation presentation) {
    private static final Set<Class<?>> LARGE_OBJECTS = Set.of(Blob.class, Clob.class, InputStream.class, Reader.class);

    /** More than any double has, and few enough to be written out at once. */
    private static final int MAX_WHOLE_DIGITS = 1000;

    /** The object that {@code getObject} gives. */
    Object toObject() {
        return as(presentation.describe(type).javaClass());
    }

    <T> T as(Class<T> target) {
        return as(target, null);
    }

    /** With a calendar, the target is a date, time or timestamp of {@code java.sql}. */
    <T> T as(Class<T> target, @Nullable Calendar calendar) {
        try {
            return target.cast(
                    calendar == null
                            ? convert(target)
                            : TimeCell.of(type.kind(), value, presentation.zone())
                                    .toLegacy(target, calendar));
        } catch (ArithmeticException e) {
            throw failure(ErrorCode.NUMERIC_OVERFLOW, target, e);
        } catch (ClassCastException | IllegalArgumentException | DateTimeException e) {
            throw failure(ErrorCode.INVALID_CAST, target, e);
        }
    }

    @SuppressWarnings("unchecked") // int.class and Integer.class are both a Class<Integer>.
    static <T> Class<T> boxed(Class<T> type) {
        return type.isPrimitive()
                ? (Class<T>) MethodType.methodType(type).wrap().returnType()
                : type;
    }

    private Object convert(Class<?> target) {
        if (target == String.class) {
            return text();
        }
        Class<?> usual = presentation.describe(type).javaClass();
        if (target != usual && target.isAssignableFrom(usual)) {
            return toObject();
        }
        if (target == Boolean.class) {
            return toBoolean();
        }
        if (Number.class.isAssignableFrom(target)) {
            return toNumber(target);
        }
        if (target == byte[].class) {
            return bytes();
        }
        if (target == Character.class && value instanceof String text && text.length() == 1) {
            return text.charAt(0);
        }
        if (LARGE_OBJECTS.contains(target)) {
            return toLargeObject(target);
        }
        if (target == UUID.class) {
            return type.kind() == TypeKind.UUID ? ((Bytes) value).toUuid() : UUID.fromString((String) value);
        }
        return type.kind().isNested() ? toNested(target) : toTemporal(target);
    }

    private String text() {
        return ValueText.format(type, value, presentation.zone());
    }

    private byte[] bytes() {
        boolean binary = type.kind() == TypeKind.VARBINARY || type.kind() == TypeKind.UUID;
        return binary ? ((Bytes) value).array() : text().getBytes(UTF_8);
    }

    private Object toLargeObject(Class<?> target) {
        if (target == InputStream.class) {
            return new ByteArrayInputStream(bytes());
        }
        if (target == Reader.class) {
            return new StringReader(text());
        }
        try {
            return target == Blob.class ? new SerialBlob(bytes()) : new SerialClob(text().toCharArray());
        } catch (SQLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private boolean toBoolean() {
        if (value instanceof String text && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return Boolean.parseBoolean(text);
        }
        return toDecimal().signum() != 0;
    }

    private Number toNumber(Class<?> target) {
        if (target == Double.class) {
            return toDouble();
        }
        if (target == Float.class) {
            float narrowed = (float) toDouble();
            if (Float.isInfinite(narrowed) && !Double.isInfinite(toDouble())) {
                throw new ArithmeticException();
            }
            return narrowed;
        }
        if (target == BigDecimal.class || target == Number.class) {
            return toDecimal();
        }
        BigInteger whole = wholePart(toDecimal());
        if (target == Long.class) {
            return whole.longValueExact();
        }
        if (target == Integer.class) {
            return whole.intValueExact();
        }
        if (target == Short.class) {
            return whole.shortValueExact();
        }
        return target == Byte.class ? (Number) whole.byteValueExact() : whole;
    }

    /** Text such as 1e999999999 would take hours to write out. */
    private static BigInteger wholePart(BigDecimal number) {
        long digits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
        if (digits > MAX_WHOLE_DIGITS) {
            throw new ArithmeticException();
        }
        return digits <= 0 ? BigInteger.ZERO : number.toBigInteger();
    }

    private double toDouble() {
        if (value instanceof String text) {
            return Double.parseDouble(text);
        }
        return value instanceof Double number ? number : toDecimal().doubleValue();
    }

    private BigDecimal toDecimal() {
        return switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> BigDecimal.valueOf(((Number) value).longValue());
            case DECIMAL -> (BigDecimal) value;
            case REAL, DOUBLE, VARCHAR, VARIANT -> new BigDecimal(text().strip());
            default -> throw new ClassCastException();
        };
    }

    private Object toNested(Class<?> target) {
        List<?> parts = (List<?>) value;
        if (type.kind() == TypeKind.STRUCT) {
            SqlStruct struct = new SqlStruct(type, parts, presentation);
            return target == Map.class ? struct.toMap() : struct;
        }
        if (type.kind() == TypeKind.MAP) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (Object entry : parts) {
                List<?> pair = (List<?>) entry;
                map.put(
                        toObject(type.childType(0), pair.get(0), presentation),
                        toObject(type.childType(1), pair.get(1), presentation));
            }
            return map;
        }
        SqlArray array = new SqlArray(type, parts, presentation);
        if (target.isArray()) {
            return array.toArrayOf(target.getComponentType());
        }
        return target.isAssignableFrom(List.class) ? Arrays.asList((Object[]) array.toArrayOf(Object.class)) : array;
    }

    static @Nullable Object toObject(DataType type, @Nullable Object value, Presentation presentation) {
        return value == null ? null : new Cell(type, value, presentation).toObject();
    }

    private Object toTemporal(Class<?> target) {
        if (type.kind() == TypeKind.INTERVAL_YEAR_MONTH) {
            return Period.ofMonths((Integer) value).normalized();
        }
        if (type.kind() == TypeKind.INTERVAL_DAY_TIME) {
            return Duration.of((Long) value, ChronoUnit.MICROS);
        }
        return TimeCell.of(type.kind(), value, presentation.zone()).as(target);
    }

    private LakehouseException failure(ErrorCode code, Class<?> target, RuntimeException cause) {
        return new LakehouseException(
                code, "Cannot read the " + type + " value '" + text() + "' as " + target.getSimpleName(), cause);
    }
}
