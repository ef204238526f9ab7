package io.lakehouse.spark.sql;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** The conversions that Spark makes as we do, or can be brought to. */
final class Casts {
    private static final Set<TypeKind> WITH_THE_SAME_TEXT =
            Set.of(TypeKind.BOOLEAN, TypeKind.DECIMAL, TypeKind.DATE, TypeKind.TIMESTAMP);

    private Casts() {}

    static SqlNode of(SqlNode value, DataType from, DataType to, boolean nullOnFailure, Clock clock) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (Clock.handles(from) && Clock.handles(to)) {
            return clock.convert(value, from, to);
        }
        // Spark's TRY_CAST makes a null of one part, and ours of the whole.
        if (isAlike(from, to) && !(nullOnFailure && source.isNested())) {
            return cast(value, to, nullOnFailure);
        }
        if (source.isNumeric() && target.isInteger()) {
            SqlNode whole = source.isFloatingPoint() ? Floats.whole(value) : Syntax.function("round", value);
            return cast(whole, to, nullOnFailure);
        }
        if (source == TypeKind.DOUBLE && target == TypeKind.REAL) {
            return Floats.toReal(value, nullOnFailure);
        }
        if (source == TypeKind.DOUBLE && target == TypeKind.DECIMAL) {
            return Floats.toDecimal(value, to, nullOnFailure);
        }
        if (source == TypeKind.VARCHAR) {
            return Readings.of(value, to, nullOnFailure).orElseThrow(() -> refusal(from, to));
        }
        throw refusal(from, to);
    }

    /** A cast that needs no help, such as the widening of a column. */
    static SqlNode plain(SqlNode value, DataType from, DataType to) {
        if (!isAlike(from, to)) {
            throw refusal(from, to);
        }
        return Syntax.cast(value, to);
    }

    private static SqlNode cast(SqlNode value, DataType to, boolean nullOnFailure) {
        return nullOnFailure ? Syntax.tryCast(value, to) : Syntax.cast(value, to);
    }

    private static LakehouseException refusal(DataType from, DataType to) {
        return Refusal.of("a cast from " + from + " to " + to);
    }

    private static boolean isAlike(DataType from, DataType to) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (source == TypeKind.NULL || from.equals(to)) {
            return true;
        }
        if (source.isNested()) {
            return source == target
                    && (source != TypeKind.MAP || keepsKeysDistinct(from.childType(0), to.childType(0)))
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
            case DATE -> target == TypeKind.TIMESTAMP;
            default -> false;
        };
    }

    /** Spark does not look for keys that have become equal. */
    private static boolean keepsKeysDistinct(DataType from, DataType to) {
        return from.equals(to)
                || from.kind() == TypeKind.NULL
                || (from.kind().isInteger() && to.kind().isInteger());
    }
}
