package io.lakehouse.spark.sql;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Constants, each of exactly its type. */
final class Literals {
    private static final int LAST_PLAIN_YEAR = 9999;

    private Literals() {}

    static SqlNode of(DataType type, @Nullable Object value) {
        if (value == null) {
            return Syntax.cast(Syntax.NULL, type);
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? Syntax.TRUE : Syntax.FALSE;
            case VARCHAR -> Syntax.text((String) value);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> Syntax.cast(Syntax.number(((Number) value).longValue()), type);
            case DECIMAL -> Syntax.cast(Syntax.text(((BigDecimal) value).toPlainString()), type);
            case REAL, DOUBLE -> Syntax.cast(Syntax.text(value.toString()), type);
            case VARBINARY -> Syntax.form("X'" + HexFormat.of().formatHex(((Bytes) value).array()) + "'");
            case DATE -> date((Integer) value);
            case TIMESTAMP, TIMESTAMP_TZ -> Clock.fromMicros(Syntax.number((Long) value), type);
            case ARRAY, STRUCT, MAP -> Syntax.cast(nested(type, (List<?>) value), type);
            default -> throw Refusal.of("a value of type " + type);
        };
    }

    private static SqlNode date(int days) {
        LocalDate date = LocalDate.ofEpochDay(days);
        return date.getYear() > 0 && date.getYear() <= LAST_PLAIN_YEAR
                ? Syntax.form("DATE '" + date + "'")
                : Syntax.function("date_from_unix_date", Syntax.number(days));
    }

    private static SqlNode nested(DataType type, List<?> values) {
        List<SqlNode> parts = new ArrayList<>();
        for (Object value : values) {
            if (type.kind() == TypeKind.MAP) {
                parts.add(of(type.childType(0), ((List<?>) value).get(0)));
                parts.add(of(type.childType(1), ((List<?>) value).get(1)));
            } else {
                parts.add(of(type.childType(type.kind() == TypeKind.ARRAY ? 0 : parts.size()), value));
            }
        }
        return Syntax.function(type.kind().name().toLowerCase(Locale.ROOT), parts);
    }
}
