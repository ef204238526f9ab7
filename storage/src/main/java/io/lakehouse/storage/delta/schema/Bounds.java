package io.lakehouse.storage.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The least and greatest values in a file's statistics. Whatever is in doubt is left out. */
public final class Bounds {
    /** Puts a maximum that may have been cut short above every string that starts with it. */
    private static final String HIGHEST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    /**
     * Older releases of Delta end a maximum that they cut with U+FFFD, which is lower than any character above U+FFFF.
     * A question mark before it may be half of such a character.
     */
    private static final Pattern TIE_BREAKER = Pattern.compile("\\??\\uFFFD\\z");

    private static final DateTimeFormatter MILLISECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);
    private static final int LAST_YEAR = 9999;

    private Bounds() {}

    public static @Nullable Object readLower(DataType type, JsonNode json) {
        boolean isComparable = type.kind() == TypeKind.VARCHAR ? json.isTextual() : type.kind() != TypeKind.VARBINARY;
        if (!isComparable || !json.isValueNode() || json.isNull()) {
            return null;
        }
        try {
            return LogValues.parse(type, json.asText());
        } catch (LakehouseException e) {
            return null;
        }
    }

    /** Writers cut strings to a prefix and timestamps to milliseconds. */
    public static @Nullable Object readUpper(DataType type, JsonNode json) {
        Object bound = readLower(type, json);
        if (bound instanceof Long micros && type.kind().isTimestamp()) {
            return micros > Long.MAX_VALUE - Timestamps.MICROS_PER_MILLI
                    ? null
                    : Long.valueOf(micros + Timestamps.MICROS_PER_MILLI);
        }
        return bound instanceof String prefix
                ? TIE_BREAKER.matcher(prefix).replaceFirst("") + HIGHEST_CHARACTER
                : bound;
    }

    /** The JSON for a bound, if Delta has a form for it. A timestamp is rounded to milliseconds in the given way. */
    public static Optional<JsonNode> write(DataType type, @Nullable Object bound, RoundingMode outwards) {
        if (bound == null) {
            return Optional.empty();
        }
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT -> Optional.of(nodes.numberNode(((Number) bound).longValue()));
            case REAL, DOUBLE ->
                Optional.of((Double) bound).filter(Double::isFinite).map(nodes::numberNode);
            case DECIMAL -> Optional.of(new DecimalNode((BigDecimal) bound));
            case VARCHAR -> Optional.of(nodes.textNode((String) bound));
            case DATE ->
                Optional.of(LocalDate.ofEpochDay((Integer) bound))
                        .filter(Bounds::hasPlainYear)
                        .map(date -> nodes.textNode(date.toString()));
            case TIMESTAMP, TIMESTAMP_TZ -> writeTimestamp(type, (Long) bound, outwards);
            default -> Optional.empty();
        };
    }

    private static Optional<JsonNode> writeTimestamp(DataType type, long micros, RoundingMode outwards) {
        long millis = BigDecimal.valueOf(micros)
                .divide(BigDecimal.valueOf(Timestamps.MICROS_PER_MILLI), outwards)
                .longValue();
        LocalDateTime time = LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
        String text = time.format(MILLISECONDS) + (type.kind().isZoned() ? "Z" : "");
        return hasPlainYear(time.toLocalDate()) ? Optional.of(new TextNode(text)) : Optional.empty();
    }

    private static boolean hasPlainYear(LocalDate date) {
        return date.getYear() >= 1 && date.getYear() <= LAST_YEAR;
    }
}
