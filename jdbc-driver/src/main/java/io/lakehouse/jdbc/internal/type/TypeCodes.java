package io.lakehouse.jdbc.internal.type;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.sql.JDBCType;
import java.sql.Types;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The types that a client means by a constant of {@link Types}, or by a name. Only types without parts have one. */
public final class TypeCodes {
    private static final DataType BARE_DECIMAL = DataType.decimal(DataType.MAX_PRECISION, 9);
    private static final Map<String, DataType> OTHER_NAMES = Map.of(
            "INT",
            DataType.INTEGER,
            "FLOAT",
            DataType.REAL,
            "DOUBLE PRECISION",
            DataType.DOUBLE,
            "STRING",
            DataType.VARCHAR,
            "TEXT",
            DataType.VARCHAR,
            "TIMESTAMPTZ",
            DataType.TIMESTAMP_TZ,
            TypeKind.TIMESTAMP_TZ.sqlName(),
            DataType.TIMESTAMP_TZ,
            TypeKind.UUID.sqlName(),
            DataType.UUID);

    private TypeCodes() {}

    public static Optional<DataType> toType(int code) {
        return Optional.ofNullable(
                switch (code) {
                    case Types.BOOLEAN, Types.BIT -> DataType.BOOLEAN;
                    case Types.TINYINT -> DataType.TINYINT;
                    case Types.SMALLINT -> DataType.SMALLINT;
                    case Types.INTEGER -> DataType.INTEGER;
                    case Types.BIGINT -> DataType.BIGINT;
                    case Types.REAL -> DataType.REAL;
                    case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
                    case Types.DECIMAL, Types.NUMERIC -> BARE_DECIMAL;
                    case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB -> DataType.VARCHAR;
                    case Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR, Types.NCLOB -> DataType.VARCHAR;
                    case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> DataType.VARBINARY;
                    case Types.DATE -> DataType.DATE;
                    case Types.TIME -> DataType.TIME;
                    case Types.TIMESTAMP -> DataType.TIMESTAMP;
                    case Types.TIMESTAMP_WITH_TIMEZONE -> DataType.TIMESTAMP_TZ;
                    default -> null;
                });
    }

    /** Takes SQL's names and JDBC's, in any case. */
    public static Optional<DataType> toType(String name) {
        String wanted = name.strip().toUpperCase(Locale.ROOT);
        return Optional.ofNullable(OTHER_NAMES.get(wanted))
                .or(() -> Arrays.stream(JDBCType.values())
                        .filter(type -> type.name().equals(wanted))
                        .findFirst()
                        .flatMap(type -> toType(type.getVendorTypeNumber())));
    }
}
