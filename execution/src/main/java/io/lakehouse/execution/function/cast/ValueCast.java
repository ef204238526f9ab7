package io.lakehouse.execution.function.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.comparison.NestedComparison;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.text.IntervalText;
import io.lakehouse.storage.text.JsonText;
import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.variant.Variant;
import io.lakehouse.storage.variant.VariantBuilder;
import io.lakehouse.storage.variant.VariantJson;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Casts one boxed value. This is what a cast means; {@link VectorCasts} only speeds up the common ones. */
public final class ValueCast {
    /** Stands for a value that does not convert. An exception would make TRY_CAST slow on dirty data. */
    private static final Object FAILED = new Object();

    private static final Set<String> TRUE_WORDS = Set.of("true", "t", "yes", "y", "on", "1");
    private static final Set<String> FALSE_WORDS = Set.of("false", "f", "no", "n", "off", "0");
    private static final int UUID_BYTES = 16;

    private final ZoneId zone;

    private ValueCast(ZoneId zone) {
        this.zone = zone;
    }

    /** CAST, for types that {@link TypeRules#canCast} allows. */
    public static @Nullable Object cast(DataType from, DataType to, @Nullable Object value, ZoneId zone) {
        Object result = new ValueCast(zone).convert(from, to, value);
        if (!FAILED.equals(result)) {
            return result;
        }
        String message = "Cannot cast " + Kernels.abbreviate(ValueText.literal(from, value)) + " to " + to;
        throw from.kind().isNumeric() && to.kind().isNumeric()
                ? new LakehouseException(ErrorCode.NUMERIC_OVERFLOW, message + ": it is out of range")
                : new LakehouseException(ErrorCode.INVALID_CAST, message);
    }

    /** TRY_CAST. A nested value is null as a whole if any part of it does not convert. */
    public static @Nullable Object tryCast(DataType from, DataType to, @Nullable Object value, ZoneId zone) {
        Object result = new ValueCast(zone).convert(from, to, value);
        return FAILED.equals(result) ? null : result;
    }

    private @Nullable Object convert(DataType from, DataType to, @Nullable Object value) {
        if (value == null || from.equals(to)) {
            return value;
        }
        if (from.kind() == TypeKind.VARIANT) {
            return fromVariant(Variant.of((Bytes) value), to);
        }
        try {
            return Objects.requireNonNullElse(convertOrNull(from, to, value), FAILED);
        } catch (ArithmeticException | DateTimeException e) {
            return FAILED;
        }
    }

    private @Nullable Object convertOrNull(DataType from, DataType to, Object value) {
        TypeKind target = to.kind();
        if (target == TypeKind.VARCHAR) {
            return ValueText.format(from, value, zone);
        }
        if (target == TypeKind.VARIANT) {
            return new VariantBuilder().append(from, value).build();
        }
        if (value instanceof String text) {
            return parse(text, to);
        }
        if (value instanceof List<?> members) {
            return convertMembers(
                    to, members.size(), i -> convert(memberType(from, i), memberType(to, i), members.get(i)));
        }
        if (value instanceof Bytes bytes) {
            return target == TypeKind.UUID && bytes.length() != UUID_BYTES ? null : bytes;
        }
        if (value instanceof Boolean truth) {
            return fromExact(truth ? BigDecimal.ONE : BigDecimal.ZERO, to);
        }
        if (value instanceof Double number) {
            return fromFloatingPoint(from, number, to);
        }
        return from.kind().isNumeric()
                ? fromExact(ExactNumbers.toDecimal(value), to)
                : fromTemporal(from.kind(), (Number) value, target);
    }

    private static @Nullable Object fromExact(BigDecimal number, DataType to) {
        return switch (to.kind()) {
            case BOOLEAN -> number.signum() != 0;
            case REAL -> (double) number.floatValue();
            case DOUBLE -> number.doubleValue();
            default -> ExactNumbers.tryBox(number, to);
        };
    }

    private static @Nullable Object fromFloatingPoint(DataType from, double number, DataType to) {
        if (to.kind() == TypeKind.BOOLEAN) {
            return number != 0;
        }
        if (to.kind().isFloatingPoint()) {
            double rounded = to.kind() == TypeKind.REAL ? (float) number : number;
            return Double.isInfinite(rounded) && Double.isFinite(number) ? null : rounded;
        }
        if (!Double.isFinite(number)) {
            return null;
        }
        if (to.kind().isInteger()) {
            return ExactNumbers.tryBox(new BigDecimal(number), to);
        }
        return ExactNumbers.tryBox(
                from.kind() == TypeKind.REAL
                        ? NumberText.shortestDecimal((float) number)
                        : NumberText.shortestDecimal(number),
                to);
    }

    private Object fromTemporal(TypeKind from, Number value, TypeKind to) {
        if (from.isZoned() && to.isZoned()) {
            return Timestamps.fromInstant(to, Timestamps.toInstant(from, value.longValue()));
        }
        LocalDateTime dateTime = from == TypeKind.DATE
                ? LocalDate.ofEpochDay(value.longValue()).atStartOfDay()
                : Timestamps.toDateTime(from, value.longValue(), zone);
        return fromParts(new TemporalText.Parsed(dateTime, null), to);
    }

    private Object fromParts(TemporalText.Parsed parts, TypeKind to) {
        return switch (to) {
            case DATE -> Math.toIntExact(parts.dateTime().toLocalDate().toEpochDay());
            case TIME -> parts.dateTime().toLocalTime().toNanoOfDay() / Timestamps.NANOS_PER_MICRO;
            default -> parts.toTimestamp(to, zone);
        };
    }

    private @Nullable Object parse(String text, DataType to) {
        return switch (to.kind()) {
            case BOOLEAN -> parseBoolean(text.strip().toLowerCase(Locale.ROOT));
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> parseExact(text, to);
            case REAL -> NumberText.parseReal(text);
            case DOUBLE -> NumberText.parseDouble(text);
            case VARBINARY -> new Bytes(text.getBytes(UTF_8));
            case UUID -> parseUuid(text.strip());
            case ARRAY, MAP, STRUCT -> parseNested(text, to);
            case INTERVAL_YEAR_MONTH -> IntervalText.parseMonths(text);
            case INTERVAL_DAY_TIME -> IntervalText.parseMicros(text);
            default -> parseTemporal(text, to.kind());
        };
    }

    /** JSON, or for an array also PostgreSQL's text in braces. */
    private @Nullable Object parseNested(String text, DataType to) {
        if (to.kind() == TypeKind.ARRAY && text.stripLeading().startsWith("{")) {
            List<@Nullable String> elements = BracedArray.parse(text);
            return elements == null
                    ? null
                    : convertMembers(
                            to, elements.size(), i -> convert(DataType.VARCHAR, to.childType(0), elements.get(i)));
        }
        try {
            return fromVariant(Variant.of(VariantJson.parse(text)), to);
        } catch (LakehouseException notJson) {
            return null;
        }
    }

    private static @Nullable Boolean parseBoolean(String word) {
        if (TRUE_WORDS.contains(word)) {
            return true;
        }
        return FALSE_WORDS.contains(word) ? false : null;
    }

    private static @Nullable Object parseExact(String text, DataType to) {
        BigDecimal number = NumberText.parseDecimal(text);
        if (number == null
                || (to.kind().isInteger() && number.stripTrailingZeros().scale() > 0)) {
            return null;
        }
        return ExactNumbers.tryBox(number, to);
    }

    private static @Nullable Bytes parseUuid(String text) {
        String digits = text.replace("-", "");
        boolean valid = digits.length() == 2 * UUID_BYTES && digits.chars().allMatch(HexFormat::isHexDigit);
        return valid ? new Bytes(HexFormat.of().parseHex(digits)) : null;
    }

    private @Nullable Object parseTemporal(String text, TypeKind to) {
        LocalTime time = to == TypeKind.TIME ? TemporalText.parseTime(text) : null;
        TemporalText.Parsed parts = time == null
                ? TemporalText.parseTimestamp(text)
                : new TemporalText.Parsed(LocalDate.EPOCH.atTime(time), null);
        return parts == null ? null : fromParts(parts, to);
    }

    private @Nullable Object fromVariant(Variant value, DataType to) {
        Variant.Shape shape = value.shape();
        if (to.kind() == TypeKind.VARIANT) {
            return value.toBytes();
        }
        if (shape == Variant.Shape.NULL || shape == Variant.Shape.SCALAR) {
            DataType type = value.scalarType();
            return TypeRules.canCast(type, to) ? convert(type, to, value.scalar()) : FAILED;
        }
        if (to.kind() == TypeKind.VARCHAR) {
            return JsonText.format(value, zone);
        }
        if (!to.kind().isNested() || (shape == Variant.Shape.ARRAY) != (to.kind() == TypeKind.ARRAY)) {
            return FAILED;
        }
        int count = to.kind() == TypeKind.STRUCT ? to.children().size() : value.size();
        return convertMembers(to, count, i -> variantMember(value, to, i));
    }

    private @Nullable Object variantMember(Variant value, DataType to, int index) {
        if (to.kind() == TypeKind.STRUCT) {
            Variant field = value.field(to.children().get(index).name());
            return field == null ? null : fromVariant(field, to.childType(index));
        }
        if (to.kind() == TypeKind.ARRAY) {
            return fromVariant(value.child(index), to.childType(0));
        }
        Object entryValue = fromVariant(value.child(index), to.childType(1));
        return FAILED.equals(entryValue) ? FAILED : Arrays.asList(value.fieldName(index), entryValue);
    }

    private static Object convertMembers(DataType to, int count, IntFunction<@Nullable Object> member) {
        List<@Nullable Object> members = new ArrayList<>(count);
        Set<@Nullable Object> keys = new HashSet<>();
        for (int i = 0; i < count; i++) {
            Object converted = member.apply(i);
            if (FAILED.equals(converted)) {
                return FAILED;
            }
            if (to.kind() == TypeKind.MAP && converted instanceof List<?> entry) {
                Object key = NestedComparison.key(to.childType(0), entry.get(0));
                if (key == null || !keys.add(key)) {
                    return FAILED;
                }
            }
            members.add(converted);
        }
        return members;
    }

    private static DataType memberType(DataType type, int index) {
        return type.kind() == TypeKind.STRUCT ? type.childType(index) : type.elementType();
    }
}
