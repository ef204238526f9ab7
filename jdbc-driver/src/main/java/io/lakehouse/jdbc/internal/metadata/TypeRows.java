package io.lakehouse.jdbc.internal.metadata;

import io.lakehouse.jdbc.internal.type.JdbcType;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The answer to {@code getTypeInfo}: every type that a column can have. */
final class TypeRows {
    static final int DECIMAL_RADIX = 10;

    private static final Map<TypeKind, String> LITERAL_PREFIXES = Map.of(
            TypeKind.VARCHAR, "'",
            TypeKind.VARBINARY, "X'",
            TypeKind.UUID, "UUID '",
            TypeKind.DATE, "DATE '",
            TypeKind.TIME, "TIME '",
            TypeKind.TIMESTAMP, "TIMESTAMP '",
            TypeKind.TIMESTAMP_NANOS, "TIMESTAMP '",
            TypeKind.TIMESTAMP_TZ, "TIMESTAMP WITH TIME ZONE '",
            TypeKind.TIMESTAMP_TZ_NANOS, "TIMESTAMP WITH TIME ZONE '");

    private TypeRows() {}

    static void addTo(MetadataRows rows) {
        Arrays.stream(TypeKind.values())
                .filter(kind -> kind != TypeKind.NULL && !kind.isInterval())
                .sorted(Comparator.comparingInt(kind -> widest(kind).code()))
                .forEach(kind -> add(rows, kind));
    }

    private static void add(MetadataRows rows, TypeKind kind) {
        JdbcType type = widest(kind);
        String prefix = LITERAL_PREFIXES.get(kind);
        rows.addRow()
                .set("TYPE_NAME", kind.sqlName())
                .set("DATA_TYPE", type.code())
                .set("PRECISION", type.precision())
                .set("LITERAL_PREFIX", prefix)
                .set("LITERAL_SUFFIX", prefix == null ? null : "'")
                .set("CREATE_PARAMS", kind == TypeKind.DECIMAL ? "precision,scale" : null)
                .set("NULLABLE", DatabaseMetaData.typeNullable)
                .set("CASE_SENSITIVE", kind == TypeKind.VARCHAR)
                .set(
                        "SEARCHABLE",
                        kind == TypeKind.VARCHAR ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic)
                .set("UNSIGNED_ATTRIBUTE", false)
                .set("FIXED_PREC_SCALE", false)
                .set("AUTO_INCREMENT", false)
                .set("MINIMUM_SCALE", kind == TypeKind.DECIMAL ? 0 : type.scale())
                .set("MAXIMUM_SCALE", type.scale())
                .set("NUM_PREC_RADIX", type.isNumeric() ? DECIMAL_RADIX : null);
    }

    private static JdbcType widest(TypeKind kind) {
        return JdbcType.of(
                switch (kind) {
                    case DECIMAL -> DataType.decimal(DataType.MAX_PRECISION, DataType.MAX_PRECISION);
                    case ARRAY -> DataType.array(DataType.NULL);
                    case MAP -> DataType.map(DataType.NULL, DataType.NULL);
                    case STRUCT -> DataType.struct(List.of());
                    default -> DataType.of(kind);
                });
    }
}
