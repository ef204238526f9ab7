package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.jdbc.internal.result.NestedValue;
import io.lakehouse.jdbc.internal.type.LegacyTimes;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Surrogates;
import io.lakehouse.storage.type.TypeKind;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns Java objects into typed values. A value keeps its own type, and SQL's rules convert it from there. */
public final class Parameters {
    private static final int NANOS_PER_MICRO = 1000;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /** A number that is left with fewer digits after its point, or had more than any double has, is refused. */
    private static final int MIN_SHORTENED_SCALE = 19;

    private static final int MAX_SHORTENED_DIGITS = 1100;

    private Parameters() {}

    public static Parameter of(@Nullable Object value, ZoneId zone) {
        if (value == null) {
            return Parameter.NULL;
        }
        if (value instanceof CharSequence || value instanceof Character) {
            return new Parameter(DataType.VARCHAR, Surrogates.requirePairs(value.toString()));
        }
        if (value instanceof Number number) {
            return number(number);
        }
        if (value instanceof Boolean) {
            return new Parameter(DataType.BOOLEAN, value);
        }
        if (value instanceof byte[] bytes) {
            return new Parameter(DataType.VARBINARY, new Bytes(bytes.clone()));
        }
        if (value instanceof UUID uuid) {
            return new Parameter(DataType.UUID, Bytes.of(uuid));
        }
        if (value instanceof NestedValue nested) {
            return nested.toParameter();
        }
        if (value instanceof Map<?, ?> map) {
            return map(map, zone);
        }
        if (value instanceof Collection<?> elements) {
            return array(elements, zone);
        }
        return value.getClass().isArray() ? array(elementsOf(value), zone) : temporal(value, zone);
    }

    public static Parameter array(Collection<?> elements, ZoneId zone) {
        return array(elements.stream().map(element -> of(element, zone)).toList(), DataType.NULL, zone);
    }

    /** An array whose elements are {@linkplain #convert converted} to a type that the client has named. */
    public static Parameter arrayOf(DataType named, Collection<?> elements, ZoneId zone) {
        List<Parameter> parts = elements.stream()
                .map(element -> convert(of(readyFor(named, element), zone), named, zone))
                .toList();
        return array(parts, parts.stream().allMatch(part -> part.value() == null) ? named : DataType.NULL, zone);
    }

    private static Parameter array(List<Parameter> parts, DataType least, ZoneId zone) {
        DataType type = least;
        for (Parameter part : parts) {
            type = commonType(type, part.type());
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (Parameter part : parts) {
            values.add(cast(part, type, zone).value());
        }
        return new Parameter(DataType.array(type), values);
    }

    public static Parameter struct(List<?> attributes, ZoneId zone) {
        List<Field> fields = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        for (Object attribute : attributes) {
            Parameter part = of(attribute, zone);
            fields.add(Field.of("field" + (fields.size() + 1), part.type()));
            values.add(part.value());
        }
        return new Parameter(DataType.struct(fields), values);
    }

    /** A timestamp of {@code java.sql} is an instant where the type is zoned. Any other value stays as it is. */
    @SuppressWarnings("JavaUtilDate") // JDBC's classes extend it.
    static @Nullable Object readyFor(DataType type, @Nullable Object value) {
        return type.kind().isZoned() && value instanceof java.util.Date legacy && isInstant(legacy)
                ? legacy.toInstant()
                : value;
    }

    /**
     * The value in a type that the client has named. Such a name has no precision, so a decimal keeps its digits and a
     * timestamp its fraction. An instant stays one, since clients call both kinds of timestamp TIMESTAMP.
     */
    static Parameter convert(Parameter given, DataType named, ZoneId zone) {
        TypeKind kind = given.type().kind();
        if (given.value() == null || (kind.isZoned() && named.kind().isTimestamp())) {
            return given;
        }
        if (!TypeRules.canCast(given.type(), named)) {
            throw new LakehouseException(ErrorCode.INVALID_CAST, "Cannot convert " + given.type() + " to " + named);
        }
        if (named.kind() == TypeKind.DECIMAL && kind != TypeKind.BOOLEAN) {
            return decimal(parseDecimal(ValueText.format(given.type(), given.value(), zone)));
        }
        if (kind == TypeKind.TIMESTAMP_NANOS && named.kind().isTimestamp()) {
            return named.kind().isZoned() ? cast(given, DataType.TIMESTAMP_TZ_NANOS, zone) : given;
        }
        return cast(given, named, zone);
    }

    private static BigDecimal parseDecimal(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new LakehouseException(ErrorCode.INVALID_CAST, "'" + text + "' is not a decimal number", e);
        }
    }

    /** The value as SQL's CAST converts it. */
    static Parameter cast(Parameter parameter, DataType type, ZoneId zone) {
        if (parameter.type().equals(type) || parameter.value() == null) {
            return new Parameter(type, parameter.value());
        }
        Expression converted = Expressions.cast(new Expression.Literal(parameter.type(), parameter.value()), type);
        return new Parameter(
                type, Evaluators.constant(converted, new EvaluationContext(zone, Instant.now(), List.of())));
    }

    private static DataType commonType(DataType left, DataType right) {
        return TypeRules.commonSupertype(left, right)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.INVALID_ARGUMENT, "One array or map cannot hold both " + left + " and " + right));
    }

    private static Parameter map(Map<?, ?> map, ZoneId zone) {
        Parameter keys = array(map.keySet(), zone);
        Parameter values = array(map.values(), zone);
        List<List<?>> entries = new ArrayList<>();
        for (int i = 0; i < map.size(); i++) {
            Object key = elementAt(keys, i);
            if (key == null) {
                throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "The key of a map cannot be null");
            }
            entries.add(Arrays.asList(key, elementAt(values, i)));
        }
        return new Parameter(
                DataType.map(keys.type().elementType(), values.type().elementType()), entries);
    }

    private static @Nullable Object elementAt(Parameter array, int index) {
        return ((List<?>) Objects.requireNonNull(array.value())).get(index);
    }

    private static List<?> elementsOf(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> Array.get(array, i))
                .toList();
    }

    private static Parameter number(Number number) {
        if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return new Parameter(DataType.INTEGER, number.intValue());
        }
        if (number instanceof Long) {
            return new Parameter(DataType.BIGINT, number);
        }
        if (number instanceof Double || number instanceof Float) {
            return new Parameter(number instanceof Float ? DataType.REAL : DataType.DOUBLE, number.doubleValue());
        }
        return decimal(number instanceof BigDecimal decimal ? decimal : parseDecimal(number.toString()));
    }

    private static Parameter decimal(BigDecimal number) {
        BigDecimal value = digits(number) > DataType.MAX_PRECISION ? shorten(number.stripTrailingZeros()) : number;
        long digits = digits(value);
        if (digits > DataType.MAX_PRECISION) {
            throw new LakehouseException(ErrorCode.NUMERIC_OVERFLOW, number + " has more than 38 digits");
        }
        int scale = Math.max(value.scale(), 0);
        return new Parameter(DataType.decimal((int) Math.max(digits, 1), scale), value.setScale(scale));
    }

    /**
     * Cuts a fraction that is too long, such as that of {@code new BigDecimal(0.1)}. The last digit is made odd, so
     * that the value still rounds and compares as it did against every number with fewer digits.
     */
    private static BigDecimal shorten(BigDecimal number) {
        long scale = number.scale() - (digits(number) - DataType.MAX_PRECISION);
        if (scale >= number.scale() || scale < MIN_SHORTENED_SCALE || number.scale() > MAX_SHORTENED_DIGITS) {
            return number;
        }
        BigDecimal cut = number.setScale((int) scale, RoundingMode.DOWN);
        return cut.unscaledValue().testBit(0) ? cut : number.setScale((int) scale, RoundingMode.UP);
    }

    private static long digits(BigDecimal value) {
        return Math.max((long) value.precision() - value.scale(), 0) + Math.max(value.scale(), 0);
    }

    @SuppressWarnings("JavaUtilDate") // JDBC takes it.
    private static Parameter temporal(Object value, ZoneId zone) {
        if (value instanceof LocalDate date) {
            return new Parameter(DataType.DATE, Math.toIntExact(date.toEpochDay()));
        }
        if (value instanceof LocalTime time) {
            return new Parameter(DataType.TIME, time.toNanoOfDay() / NANOS_PER_MICRO);
        }
        if (value instanceof OffsetTime time) {
            return temporal(
                    time.withOffsetSameInstant(zone.getRules().getOffset(Instant.now()))
                            .toLocalTime(),
                    zone);
        }
        if (value instanceof LocalDateTime time) {
            return timestamp(time.toInstant(ZoneOffset.UTC), DataType.TIMESTAMP, DataType.TIMESTAMP_NANOS);
        }
        if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return timestamp(
                    Instant.from((TemporalAccessor) value), DataType.TIMESTAMP_TZ, DataType.TIMESTAMP_TZ_NANOS);
        }
        if (value instanceof Duration duration) {
            return new Parameter(DataType.INTERVAL_DAY_TIME, duration.dividedBy(ChronoUnit.MICROS.getDuration()));
        }
        if (value instanceof Period period && period.equals(period.withDays(0))) {
            return new Parameter(DataType.INTERVAL_YEAR_MONTH, Math.toIntExact(period.toTotalMonths()));
        }
        if (value instanceof Calendar calendar) {
            return temporal(toLocal(calendar.getTime(), calendar), zone);
        }
        if (value instanceof java.util.Date legacy) {
            return temporal(toLocal(legacy, null), zone);
        }
        throw new LakehouseException(
                ErrorCode.INVALID_ARGUMENT,
                "No SQL type matches the Java class " + value.getClass().getName());
    }

    /** Whether the value stands for a point in time, and not for a date or a time of day. */
    static boolean isInstant(java.util.Date value) {
        return !(value instanceof Date || value instanceof Time);
    }

    /** The date, the time of day, or both, as the class of the value says. */
    static TemporalAccessor toLocal(java.util.Date value, @Nullable Calendar calendar) {
        LocalDateTime local = LegacyTimes.toLocal(value, calendar);
        if (value instanceof Date) {
            return local.toLocalDate();
        }
        return value instanceof Time ? local.toLocalTime() : local;
    }

    private static Parameter timestamp(Instant instant, DataType inMicros, DataType inNanos) {
        boolean needsNanos = instant.getNano() % NANOS_PER_MICRO != 0;
        long unitsPerSecond = needsNanos ? NANOS_PER_SECOND : MICROS_PER_SECOND;
        long fraction = needsNanos ? instant.getNano() : instant.getNano() / NANOS_PER_MICRO;
        try {
            long units = Math.addExact(Math.multiplyExact(instant.getEpochSecond(), unitsPerSecond), fraction);
            return new Parameter(needsNanos ? inNanos : inMicros, units);
        } catch (ArithmeticException e) {
            throw new LakehouseException(
                    ErrorCode.NUMERIC_OVERFLOW, instant + " is outside the range of timestamps", e);
        }
    }
}
