package io.lakehouse.storage.text;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The one text form of each type: what CAST to VARCHAR, JDBC's {@code getString} and EXPLAIN show. */
public final class ValueText {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private ValueText() {}

    /** Formats a boxed value, showing instants in {@code zone}. Null gives {@code NULL}. */
    public static String format(DataType type, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return "NULL";
        }
        return switch (type.kind()) {
            case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, VARCHAR -> value.toString();
            case REAL -> NumberText.formatReal(((Double) value).floatValue());
            case DOUBLE -> NumberText.formatDouble((Double) value);
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case VARBINARY -> formatBinary((Bytes) value);
            case VARIANT -> JsonText.format(type, value, zone);
            case UUID -> ((Bytes) value).toUuid().toString();
            case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
            case TIME -> TemporalText.formatTime((Long) value);
            case TIMESTAMP, TIMESTAMP_NANOS ->
                TemporalText.formatTimestamp(Timestamps.toDateTime(type.kind(), (Long) value, zone));
            case TIMESTAMP_TZ, TIMESTAMP_TZ_NANOS ->
                TemporalText.formatInstant(Timestamps.toInstant(type.kind(), (Long) value), zone);
            case INTERVAL_YEAR_MONTH -> IntervalText.formatMonths((Integer) value);
            case INTERVAL_DAY_TIME -> IntervalText.formatMicros((Long) value);
            case ARRAY -> formatArray(type, (List<?>) value, zone);
            case MAP -> formatMap(type, (List<?>) value, zone);
            case STRUCT -> formatRow(type, (List<?>) value, zone);
        };
    }

    /** A value as it would be written in SQL, for plans and messages. Instants are in UTC. */
    public static String literal(DataType type, @Nullable Object value) {
        String text = format(type, value, ZoneOffset.UTC);
        TypeKind kind = type.kind();
        if (value == null || kind.isNumeric() || kind.isNested() || kind == TypeKind.BOOLEAN) {
            return text;
        }
        String quoted = "'" + text.replace("'", "''") + "'";
        return switch (kind) {
            case VARCHAR -> quoted;
            case VARBINARY -> "X'" + value + "'";
            case INTERVAL_YEAR_MONTH -> "INTERVAL " + quoted + " YEAR TO MONTH";
            case INTERVAL_DAY_TIME -> "INTERVAL " + quoted + " DAY TO SECOND";
            default -> (kind.isTimestamp() ? "TIMESTAMP" : kind.sqlName()) + " " + quoted;
        };
    }

    /** Printable ASCII stands for itself, and any other byte is written as in {@code \x0A}. */
    private static String formatBinary(Bytes bytes) {
        StringBuilder text = new StringBuilder();
        for (byte value : bytes.array()) {
            if (value >= ' ' && value <= '~' && value != '\\') {
                text.append((char) value);
            } else {
                text.append("\\x").append(HEX.toHexDigits(value));
            }
        }
        return text.toString();
    }

    /** A loop, since a stream would take ten frames of the caller's stack for each level of nesting. */
    private static String formatArray(DataType type, List<?> elements, ZoneId zone) {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object element : elements) {
            text.add(format(type.childType(0), element, zone));
        }
        return text.toString();
    }

    private static String formatMap(DataType type, List<?> entries, ZoneId zone) {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (Object entry : entries) {
            text.add(formatEntry(type, (List<?>) entry, zone));
        }
        return text.toString();
    }

    private static String formatEntry(DataType map, List<?> entry, ZoneId zone) {
        return format(map.childType(0), entry.get(0), zone) + "=" + format(map.childType(1), entry.get(1), zone);
    }

    private static String formatRow(DataType type, List<?> values, ZoneId zone) {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < values.size(); i++) {
            text.add(type.children().get(i).name() + "=" + format(type.childType(i), values.get(i), zone));
        }
        return text.toString();
    }
}
