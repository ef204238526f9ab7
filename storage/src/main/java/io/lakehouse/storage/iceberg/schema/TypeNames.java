package io.lakehouse.storage.iceberg.schema;

import static java.util.stream.Collectors.toMap;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Iceberg's names for the types that are not nested. */
final class TypeNames {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\s*\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");
    private static final Pattern FIXED = Pattern.compile("fixed\\s*\\[\\s*([1-9]\\d{0,8})\\s*]");
    private static final Pattern SPATIAL = Pattern.compile("(?i)(geometry|geography)\\s*(\\(.*\\))?");

    private static final Map<String, DataType> SIMPLE = Map.ofEntries(
            Map.entry("unknown", DataType.NULL),
            Map.entry("boolean", DataType.BOOLEAN),
            Map.entry("int", DataType.INTEGER),
            Map.entry("long", DataType.BIGINT),
            Map.entry("float", DataType.REAL),
            Map.entry("double", DataType.DOUBLE),
            Map.entry("date", DataType.DATE),
            Map.entry("time", DataType.TIME),
            Map.entry("timestamp", DataType.TIMESTAMP),
            Map.entry("timestamptz", DataType.TIMESTAMP_TZ),
            Map.entry("timestamp_ns", DataType.TIMESTAMP_NANOS),
            Map.entry("timestamptz_ns", DataType.TIMESTAMP_TZ_NANOS),
            Map.entry("string", DataType.VARCHAR),
            Map.entry("uuid", DataType.UUID),
            Map.entry("binary", DataType.VARBINARY),
            Map.entry("variant", DataType.VARIANT));

    private static final Map<DataType, String> NAMES =
            SIMPLE.entrySet().stream().collect(toMap(Map.Entry::getValue, Map.Entry::getKey));

    private TypeNames() {}

    static boolean isSpatial(String name) {
        return SPATIAL.matcher(name).matches();
    }

    static DataType parse(String text) {
        String name = text.toLowerCase(Locale.ROOT);
        DataType simple = SIMPLE.get(name);
        if (simple != null) {
            return simple;
        }
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return DataType.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        Matcher fixed = FIXED.matcher(name);
        if (fixed.matches()) {
            return DataType.fixedBinary(Integer.parseInt(fixed.group(1)));
        }
        if (isSpatial(name)) {
            return DataType.VARBINARY;
        }
        throw new LakehouseException(ErrorCode.UNSUPPORTED, "the Iceberg type '" + text + "' is not supported");
    }

    static String nameOf(DataType type) {
        if (type.kind() == TypeKind.DECIMAL) {
            return "decimal(" + type.precision() + ", " + type.scale() + ")";
        }
        if (type.kind() == TypeKind.VARBINARY && type.precision() > 0) {
            return "fixed[" + type.precision() + "]";
        }
        String name = NAMES.get(type);
        if (name == null) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "Iceberg has no type for " + type);
        }
        return name;
    }
}
