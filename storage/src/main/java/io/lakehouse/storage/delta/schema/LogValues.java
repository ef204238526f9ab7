package io.lakehouse.storage.delta.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as partition values and statistics spell them. A timestamp that names no zone is taken to be in UTC. */
public final class LogValues {
    private static final Pattern TIMESTAMP =
            Pattern.compile("([+-]?\\d+-\\d\\d-\\d\\d)(?:[T ]([\\d:.]+)(Z|[+-][\\d:]+)?)?");
    private static final DateTimeFormatter WITH_ZONE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT);
    private static final DateTimeFormatter WITHOUT_ZONE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    private LogValues() {}

    /** The boxed value; fails with {@code CORRUPT_DATA} unless the text is exactly a value of the type. */
    public static Object parse(DataType type, String text) {
        try {
            return switch (type.kind()) {
                case BOOLEAN -> parseBoolean(text);
                case TINYINT, SMALLINT, INTEGER -> Integer.valueOf(text);
                case BIGINT -> Long.valueOf(text);
                case REAL -> Double.valueOf(Float.parseFloat(spellInfinity(text)));
                case DOUBLE -> Double.valueOf(spellInfinity(text));
                case DECIMAL -> new BigDecimal(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
                case VARCHAR -> text;
                case VARBINARY -> new Bytes(text.getBytes(UTF_8));
                case DATE ->
                    Integer.valueOf(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
                case TIMESTAMP, TIMESTAMP_TZ -> Long.valueOf(parseTimestamp(type.kind(), text));
                default -> throw new IllegalArgumentException();
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "'" + text + "' is not a value of type " + type, e);
        }
    }

    public static String format(DataType type, Object value) {
        return switch (type.kind()) {
            case REAL -> Float.toString(((Double) value).floatValue());
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case VARBINARY -> new String(((Bytes) value).array(), UTF_8);
            case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
            case TIMESTAMP, TIMESTAMP_TZ ->
                Timestamps.toDateTime(type.kind(), (Long) value, ZoneOffset.UTC)
                        .format(type.kind().isZoned() ? WITH_ZONE : WITHOUT_ZONE);
            default -> value.toString();
        };
    }

    /** Whether a partition value is read back as it is. Empty text would be NULL, and other bytes than UTF-8 change. */
    public static boolean isPartitionValue(DataType type, Object value) {
        String text = format(type, value);
        return !text.isEmpty() && Values.compare(parse(type, text), value) == 0;
    }

    private static Boolean parseBoolean(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException();
        }
        return Boolean.valueOf(text);
    }

    private static String spellInfinity(String text) {
        return text.replace("inf", "Infinity");
    }

    private static long parseTimestamp(TypeKind kind, String text) {
        Matcher parts = TIMESTAMP.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        LocalDateTime time =
                LocalDate.parse(parts.group(1)).atTime(LocalTime.parse(requireNonNullElse(parts.group(2), "00:00")));
        return Timestamps.fromDateTime(kind, time, ZoneOffset.of(requireNonNullElse(parts.group(3), "Z")));
    }
}
