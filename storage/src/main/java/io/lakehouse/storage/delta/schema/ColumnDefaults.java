package io.lakehouse.storage.delta.schema;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values that writes give to omitted columns. Delta stores them as Spark SQL, of which we know plain literals. */
public final class ColumnDefaults {
    public static final String ANNOTATION = "CURRENT_DEFAULT";

    private static final Pattern BOOLEAN = Pattern.compile("(?i)(true|false)");
    private static final Pattern INTEGER = Pattern.compile("(?i)(-?\\d+)[LSY]?");
    private static final Pattern DECIMAL = Pattern.compile("(?i)(-?\\d+(?:\\.\\d+)?)(?:BD)?");
    private static final Pattern DOUBLE = Pattern.compile("(?i)(-?\\d+(?:\\.\\d+)?(?:E-?\\d+)?)D?");
    private static final Pattern TEXT = Pattern.compile("'([^'\\\\]*)'");
    private static final Pattern DATE = Pattern.compile("(?i)(?:DATE\\s*)?'(\\d{4}-\\d\\d-\\d\\d)'");

    private ColumnDefaults() {}

    /** The boxed value; empty for NULL, and for whatever is not a plain literal of the type. */
    static Optional<Object> read(DataType type, String sparkSql) {
        try {
            return literalOf(type)
                    .map(literal -> literal.matcher(sparkSql.strip()))
                    .filter(Matcher::matches)
                    .map(literal -> LogValues.parse(type, literal.group(1)));
        } catch (LakehouseException e) {
            return Optional.empty();
        }
    }

    /** Empty unless {@link #read} gives the same value back. */
    public static Optional<String> write(DataType type, Object value) {
        String text = LogValues.format(type, value);
        String sparkSql = switch (type.kind()) {
            case VARCHAR -> "'" + text + "'";
            case DATE -> "DATE '" + text + "'";
            case DOUBLE -> text + "D";
            default -> text;
        };
        return read(type, sparkSql).filter(value::equals).map(same -> sparkSql);
    }

    private static Optional<Pattern> literalOf(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Optional.of(BOOLEAN);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> Optional.of(INTEGER);
            case DECIMAL -> Optional.of(DECIMAL);
            case DOUBLE -> Optional.of(DOUBLE);
            case VARCHAR -> Optional.of(TEXT);
            case DATE -> Optional.of(DATE);
            default -> Optional.empty();
        };
    }
}
