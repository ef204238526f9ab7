package io.lakehouse.spark.sql;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** The conversions that Spark makes as we do. It reads and writes most text, and narrows floats, in other ways. */
final class Casts {
    private static final Set<TypeKind> WITH_THE_SAME_TEXT = Set.of(TypeKind.BOOLEAN, TypeKind.DECIMAL, TypeKind.DATE);
    private static final Set<TypeKind> TIMES = Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_TZ);

    private Casts() {}

    static SqlNode of(SqlNode value, DataType from, DataType to, boolean nullOnFailure) {
        boolean rounds =
                to.kind().isInteger() && from.kind().isNumeric() && !from.kind().isInteger();
        if (!rounds && !isAlike(from, to)) {
            throw Refusal.of("a cast from " + from + " to " + to);
        }
        SqlNode input = rounds ? Syntax.function("round", value) : value;
        return nullOnFailure ? Syntax.form("TRY_CAST(? AS ?)", input, Types.name(to)) : Syntax.cast(input, to);
    }

    private static boolean isAlike(DataType from, DataType to) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (source == TypeKind.NULL || from.equals(to)) {
            return true;
        }
        if (source.isNested()) {
            return source == target
                    && IntStream.range(0, from.children().size())
                            .allMatch(child -> isAlike(from.childType(child), to.childType(child)));
        }
        if (target == TypeKind.VARCHAR) {
            return source.isInteger() || WITH_THE_SAME_TEXT.contains(source);
        }
        if (source.isInteger() || source == TypeKind.BOOLEAN) {
            return target.isNumeric() || target == TypeKind.BOOLEAN;
        }
        return switch (source) {
            case DECIMAL -> target == TypeKind.DECIMAL || target.isFloatingPoint();
            case REAL -> target == TypeKind.DOUBLE;
            case VARCHAR -> target.isInteger();
            default -> TIMES.contains(source) && TIMES.contains(target);
        };
    }
}
