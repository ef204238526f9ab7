package io.lakehouse.execution.function;

import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which types mix, and what converts to what. Types given may be a table's; types returned are plain. */
public final class TypeRules {
    private TypeRules() {}

    /** The type that values of both take in UNION, CASE and the like. */
    public static Optional<DataType> commonSupertype(DataType left, DataType right) {
        return Optional.ofNullable(common(left.plain(), right.plain()));
    }

    /** The common supertype of all; NULL if there are none. */
    public static Optional<DataType> commonSupertype(List<DataType> types) {
        Optional<DataType> result = Optional.of(DataType.NULL);
        for (DataType type : types) {
            result = result.flatMap(soFar -> commonSupertype(soFar, type));
        }
        return result;
    }

    /**
     * The type in which values are compared: their common supertype, except that text among other types is read as
     * those, as in {@code day = '2026-01-31'}.
     */
    public static Optional<DataType> comparisonType(Arguments arguments) {
        return commonSupertype(arguments.types()).or(() -> typeBesidesText(arguments));
    }

    private static Optional<DataType> typeBesidesText(Arguments arguments) {
        List<DataType> others = arguments.types().stream()
                .filter(type -> type.kind() != TypeKind.VARCHAR)
                .toList();
        Optional<DataType> result =
                commonSupertype(others).filter(type -> !type.kind().isNested() && canCast(DataType.VARCHAR, type));
        for (int i = 0; i < arguments.count(); i++) {
            if (arguments.kind(i) == TypeKind.VARCHAR) {
                Object text = arguments.constant(i);
                result = result.map(type -> widenForText(type, text));
            }
        }
        return result;
    }

    /** Widens an exact number so that reading the text as it does not round. */
    private static DataType widenForText(DataType type, @Nullable Object text) {
        if (!isExact(type.kind())) {
            return type;
        }
        BigDecimal number = text == null ? null : NumberText.parseDecimal((String) text);
        if (number == null) {
            return type.kind() == TypeKind.DECIMAL ? DataType.DOUBLE : DataType.BIGINT;
        }
        int scale = Math.max(0, number.scale());
        int integerDigits = Math.max(0, number.precision() - number.scale());
        if (scale == 0 && integerDigits < DecimalRules.integerDigits(type)) {
            return type;
        }
        return integerDigits + scale > DataType.MAX_PRECISION
                ? DataType.DOUBLE
                : DecimalRules.common(type, DecimalRules.withDigits(integerDigits, scale));
    }

    private static @Nullable DataType common(DataType left, DataType right) {
        if (left.equals(right) || right.kind() == TypeKind.NULL) {
            return left;
        }
        if (left.kind() == TypeKind.NULL) {
            return right;
        }
        if (left.kind().isNumeric() && right.kind().isNumeric()) {
            return commonNumber(left, right);
        }
        if (isDateOrTimestamp(left.kind()) && isDateOrTimestamp(right.kind())) {
            boolean nanos = left.kind().isNanosecond() || right.kind().isNanosecond();
            if (left.kind().isZoned() || right.kind().isZoned()) {
                return nanos ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_TZ;
            }
            return nanos ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
        }
        if (!haveSameShape(left, right)) {
            return null;
        }
        List<Field> children = new ArrayList<>();
        for (int i = 0; i < left.children().size(); i++) {
            DataType child = common(left.childType(i), right.childType(i));
            if (child == null) {
                return null;
            }
            children.add(left.children().get(i).withType(child));
        }
        return left.withChildren(children);
    }

    private static DataType commonNumber(DataType left, DataType right) {
        if (left.kind() == TypeKind.DOUBLE || right.kind() == TypeKind.DOUBLE) {
            return DataType.DOUBLE;
        }
        if (left.kind() == TypeKind.REAL || right.kind() == TypeKind.REAL) {
            return DataType.REAL;
        }
        if (left.kind().isInteger() && right.kind().isInteger()) {
            return DecimalRules.integerDigits(left) > DecimalRules.integerDigits(right) ? left : right;
        }
        return DecimalRules.common(left, right);
    }

    /** Whether a value is converted without being asked, because {@code to} is its supertype. */
    public static boolean canCoerce(DataType from, DataType to) {
        return to.plain().equals(common(to.plain(), from.plain()));
    }

    /** Whether INSERT and UPDATE cast a value to a column's type. The cast may still fail for some values. */
    public static boolean canAssign(DataType from, DataType to) {
        if (haveSameShape(from, to)) {
            return IntStream.range(0, from.children().size())
                    .allMatch(i -> canAssign(from.childType(i), to.childType(i)));
        }
        boolean throughText = !from.kind().isNested()
                && !to.kind().isNested()
                && (from.kind() == TypeKind.VARCHAR || to.kind() == TypeKind.VARCHAR);
        return canCast(from, to)
                && (throughText
                        || to.kind() == TypeKind.VARIANT
                        || commonSupertype(from, to).isPresent());
    }

    /** Whether CAST is allowed. Rows are cast field by field, by position. */
    public static boolean canCast(DataType from, DataType to) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (haveSameShape(from, to)) {
            return IntStream.range(0, from.children().size())
                    .allMatch(i -> canCast(from.childType(i), to.childType(i)));
        }
        if (source == TypeKind.NULL || target == TypeKind.VARCHAR || (source == target && !source.isNested())) {
            return true;
        }
        if (source == TypeKind.VARIANT || target == TypeKind.VARIANT) {
            return target != TypeKind.NULL && fitsVariant(from) && fitsVariant(to);
        }
        return switch (source) {
            case VARCHAR -> target != TypeKind.NULL && (!target.isNested() || fitsVariant(to));
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DECIMAL ->
                target.isNumeric() || target == TypeKind.BOOLEAN;
            case VARBINARY -> target == TypeKind.UUID;
            case UUID -> target == TypeKind.VARBINARY;
            case DATE -> target.isTimestamp();
            default -> source.isTimestamp() && (isDateOrTimestamp(target) || target == TypeKind.TIME);
        };
    }

    /** Whether a cast succeeds for every value. */
    public static boolean castNeverFails(DataType from, DataType to) {
        if (haveSameShape(from, to) && from.kind() != TypeKind.MAP) {
            return IntStream.range(0, from.children().size())
                    .allMatch(i -> castNeverFails(from.childType(i), to.childType(i)));
        }
        if (from.kind() == TypeKind.NULL || from.plain().equals(to.plain())) {
            return true;
        }
        if (isExact(from.kind()) && isExact(to.kind())) {
            return canCoerce(from, to) && DecimalRules.integerDigits(from) <= DecimalRules.integerDigits(to);
        }
        return from.kind().isNumeric() && (canCoerce(from, to) || to.kind() == TypeKind.VARCHAR);
    }

    /** Whether the result of a cast depends on the session's time zone. */
    public static boolean castNeedsZone(DataType from, DataType to) {
        boolean bothInstants = from.kind().isZoned() && to.kind().isZoned();
        return from.kind() != TypeKind.NULL
                && !bothInstants
                && (holdsInstant(from) || holdsInstant(to) || from.kind() == TypeKind.VARIANT);
    }

    /** Whether the type is, or has within it, a TIMESTAMP WITH TIME ZONE. */
    static boolean holdsInstant(DataType type) {
        return type.kind().isZoned() || type.children().stream().anyMatch(child -> holdsInstant(child.type()));
    }

    /** Whether the kind is an integer or a decimal. */
    public static boolean isExact(TypeKind kind) {
        return kind.isInteger() || kind == TypeKind.DECIMAL;
    }

    public static boolean isDateOrTimestamp(TypeKind kind) {
        return kind == TypeKind.DATE || kind.isTimestamp();
    }

    private static boolean fitsVariant(DataType type) {
        if (type.kind() == TypeKind.MAP && !canCoerce(type.childType(0), DataType.VARCHAR)) {
            return false;
        }
        return !type.kind().isInterval() && type.children().stream().allMatch(child -> fitsVariant(child.type()));
    }

    private static boolean haveSameShape(DataType left, DataType right) {
        return left.kind().isNested()
                && left.kind() == right.kind()
                && left.children().size() == right.children().size();
    }
}
