package io.lakehouse.storage.iceberg.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The JSON form of single values, in which defaults are stored. A struct leaves out the members that hold their own
 * default, so each method is told which of a field's two defaults is meant.
 */
final class JsonValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final LocalDateTime EPOCH = LocalDateTime.ofEpochSecond(0, 0, ZoneOffset.UTC);

    private JsonValues() {}

    static @Nullable Object read(DataType type, JsonNode json, Function<Field, @Nullable Object> defaultOf) {
        if (json.isNull() || json.isMissingNode()) {
            return null;
        }
        try {
            return type.kind().isNested() ? readNested(type, json, defaultOf) : readScalar(type, json.asText());
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, json + " is not a value of the type " + type, e);
        }
    }

    private static Object readScalar(DataType type, String text) {
        return switch (type.kind()) {
            case BOOLEAN -> readBoolean(text);
            case INTEGER -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case REAL -> Double.valueOf(Float.parseFloat(text));
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
            case VARCHAR -> text;
            case VARBINARY -> new Bytes(HexFormat.of().parseHex(text));
            case UUID -> Bytes.of(UUID.fromString(text));
            case DATE -> Math.toIntExact(LocalDate.parse(text).toEpochDay());
            case TIME -> ChronoUnit.MICROS.between(LocalTime.MIDNIGHT, LocalTime.parse(text));
            case TIMESTAMP, TIMESTAMP_NANOS -> unitOf(type).between(EPOCH, LocalDateTime.parse(text));
            case TIMESTAMP_TZ, TIMESTAMP_TZ_NANOS ->
                unitOf(type).between(EPOCH.atOffset(ZoneOffset.UTC), OffsetDateTime.parse(text));
            default -> throw new IllegalArgumentException("this type takes no default");
        };
    }

    private static Boolean readBoolean(String text) {
        if (!text.equals("true") && !text.equals("false")) {
            throw new IllegalArgumentException(text);
        }
        return Boolean.valueOf(text);
    }

    private static Object readNested(DataType type, JsonNode json, Function<Field, @Nullable Object> defaultOf) {
        List<@Nullable Object> parts = new ArrayList<>();
        switch (type.kind()) {
            case ARRAY -> json.forEach(element -> parts.add(read(type.childType(0), element, defaultOf)));
            case MAP -> {
                for (int i = 0; i < json.path("keys").size(); i++) {
                    parts.add(Arrays.asList(
                            read(type.childType(0), json.path("keys").path(i), defaultOf),
                            read(type.childType(1), json.path("values").path(i), defaultOf)));
                }
            }
            default -> {
                for (Field member : type.children()) {
                    JsonNode given = json.get(Integer.toString(member.id()));
                    parts.add(given == null ? defaultOf.apply(member) : read(member.type(), given, defaultOf));
                }
            }
        }
        return Collections.unmodifiableList(parts);
    }

    static JsonNode write(DataType type, @Nullable Object value, Function<Field, @Nullable Object> defaultOf) {
        if (value == null) {
            return NODES.nullNode();
        }
        return switch (type.kind()) {
            case BOOLEAN -> NODES.booleanNode((Boolean) value);
            case INTEGER, BIGINT -> NODES.numberNode(((Number) value).longValue());
            case REAL, DOUBLE -> NODES.numberNode((Double) value);
            case ARRAY, MAP, STRUCT -> writeNested(type, (List<?>) value, defaultOf);
            default -> NODES.textNode(text(type, value));
        };
    }

    private static String text(DataType type, Object value) {
        return switch (type.kind()) {
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case UUID -> ((Bytes) value).toUuid().toString();
            case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
            case TIME ->
                DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus((Long) value, ChronoUnit.MICROS));
            case TIMESTAMP, TIMESTAMP_NANOS, TIMESTAMP_TZ, TIMESTAMP_TZ_NANOS ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(EPOCH.plus((Long) value, unitOf(type)))
                        + (type.kind().isZoned() ? "+00:00" : "");
            default -> value.toString();
        };
    }

    private static JsonNode writeNested(DataType type, List<?> parts, Function<Field, @Nullable Object> defaultOf) {
        if (type.kind() == TypeKind.ARRAY) {
            return Json.arrayOf(parts, element -> write(type.childType(0), element, defaultOf));
        }
        ObjectNode json = Json.object();
        if (type.kind() == TypeKind.MAP) {
            json.set("keys", Json.arrayOf(parts, pair -> write(type.childType(0), ((List<?>) pair).get(0), defaultOf)));
            return json.set(
                    "values",
                    Json.arrayOf(parts, pair -> write(type.childType(1), ((List<?>) pair).get(1), defaultOf)));
        }
        for (int i = 0; i < parts.size(); i++) {
            Field member = type.children().get(i);
            if (!Objects.equals(parts.get(i), defaultOf.apply(member))) {
                json.set(Integer.toString(member.id()), write(member.type(), parts.get(i), defaultOf));
            }
        }
        return json;
    }

    private static ChronoUnit unitOf(DataType type) {
        return type.kind().isNanosecond() ? ChronoUnit.NANOS : ChronoUnit.MICROS;
    }
}
