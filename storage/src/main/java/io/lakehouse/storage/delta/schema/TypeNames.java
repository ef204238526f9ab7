package io.lakehouse.storage.delta.schema;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of Delta's primitive types. */
public final class TypeNames {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");
    private static final Map<String, DataType> TYPES = Map.ofEntries(
            Map.entry("boolean", DataType.BOOLEAN),
            Map.entry("byte", DataType.TINYINT),
            Map.entry("short", DataType.SMALLINT),
            Map.entry("integer", DataType.INTEGER),
            Map.entry("long", DataType.BIGINT),
            Map.entry("float", DataType.REAL),
            Map.entry("double", DataType.DOUBLE),
            Map.entry("string", DataType.VARCHAR),
            Map.entry("binary", DataType.VARBINARY),
            Map.entry("date", DataType.DATE),
            Map.entry("timestamp", DataType.TIMESTAMP_TZ),
            Map.entry("timestamp_ntz", DataType.TIMESTAMP),
            Map.entry("variant", DataType.VARIANT),
            Map.entry("void", DataType.NULL));

    private TypeNames() {}

    static DataType parse(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return DataType.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        DataType type = TYPES.get(name);
        if (type == null) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "the Delta type '" + name + "' is not supported");
        }
        return type;
    }

    public static String of(DataType type) {
        if (type.kind() == TypeKind.DECIMAL) {
            return "decimal(" + type.precision() + "," + type.scale() + ")";
        }
        return TYPES.entrySet().stream()
                .filter(entry -> entry.getValue().kind() == type.kind())
                .map(Map.Entry::getKey)
                .findAny()
                .orElseThrow(() -> new LakehouseException(ErrorCode.UNSUPPORTED, "Delta tables have no type " + type));
    }

    /** Whether a new column can have this primitive type. */
    public static boolean isStorable(DataType type) {
        TypeKind kind = type.kind();
        return kind == TypeKind.DECIMAL
                || (kind != TypeKind.NULL && TYPES.values().stream().anyMatch(known -> known.kind() == kind));
    }

    /** Whether the type widening feature allows the change. */
    static boolean isWidening(DataType from, DataType to) {
        if (from.kind().isInteger() && to.kind() == TypeKind.DECIMAL) {
            return isWidening(DataType.decimal(from.kind() == TypeKind.BIGINT ? 20 : 10, 0), to);
        }
        if (from.kind() == TypeKind.DECIMAL && to.kind() == TypeKind.DECIMAL) {
            return to.scale() >= from.scale() && to.precision() - to.scale() >= from.precision() - from.scale();
        }
        boolean smallIntegerToDouble =
                from.kind().isInteger() && from.layout() == Layout.INT && to.kind() == TypeKind.DOUBLE;
        return smallIntegerToDouble || SchemaChanges.isWidening(from, to);
    }
}
