package io.lakehouse.execution.function.json;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.Arrays;
import java.util.Locale;

/** Reads the name of a scalar type, or of an array of one, where a function is given it as text. */
final class TypeNames {
    private static final Pattern DECIMAL =
            Pattern.compile("(?:DECIMAL|NUMERIC) *\\( *(\\d{1,2}) *(?:, *(\\d{1,2}) *)?\\)");
    private static final Pattern ARRAY = Pattern.compile("ARRAY *<([^<>]*)>");
    private static final int DEFAULT_SCALE = 9;

    private TypeNames() {}

    static DataType parse(String text) {
        String name = text.strip().toUpperCase(Locale.ROOT);
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return DataType.decimal(
                    Integer.parseInt(decimal.group(1)),
                    decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2)));
        }
        Matcher array = ARRAY.matcher(name);
        if (array.matches()) {
            return DataType.array(parse(array.group(1)));
        }
        return switch (name) {
            case "INT" -> DataType.INTEGER;
            case "LONG" -> DataType.BIGINT;
            case "FLOAT" -> DataType.REAL;
            case "DECIMAL", "NUMERIC" -> DataType.decimal(DataType.MAX_PRECISION, DEFAULT_SCALE);
            case "STRING", "TEXT" -> DataType.VARCHAR;
            case "BINARY" -> DataType.VARBINARY;
            case "TIMESTAMPTZ" -> DataType.TIMESTAMP_TZ;
            default ->
                Arrays.stream(TypeKind.values())
                        .filter(kind -> kind.sqlName().equals(name) && !kind.isNested() && !kind.isInterval())
                        .map(DataType::of)
                        .findFirst()
                        .orElseThrow(() -> Kernels.invalid("'" + Kernels.abbreviate(text)
                                + "' does not name a scalar type or an array of one; use CAST for others"));
        };
    }
}
