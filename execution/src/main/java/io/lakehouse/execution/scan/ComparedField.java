package io.lakehouse.execution.scan;

import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A field that is compared with constants, perhaps after a cast that keeps its order. Moves the comparison to the
 * field's own type, so that {@code int_column < 2.5} becomes {@code int_column <= 2}.
 */
record ComparedField(Field field) {
    private static final long MICROSECONDS_PER_DAY = Duration.ofDays(1).toNanos() / 1000;
    /** Every integer up to this size is a double. */
    private static final double EXACT_DOUBLES = 0x1p53;

    /** Null unless comparisons in the given type can be moved to the field. */
    static @Nullable ComparedField of(Field field, DataType comparedAs) {
        DataType own = field.type().plain();
        TypeKind from = own.kind();
        TypeKind to = comparedAs.kind();
        boolean movable =
                (own.equals(comparedAs) && !from.isNested() && from != TypeKind.VARIANT && from != TypeKind.NULL)
                        || (TypeRules.isExact(from)
                                && TypeRules.isExact(to)
                                && own.scale() <= comparedAs.scale()
                                && TypeRules.castNeverFails(own, comparedAs))
                        || (from.isInteger() && to == TypeKind.DOUBLE)
                        || (from == TypeKind.REAL && to == TypeKind.DOUBLE)
                        || (from == TypeKind.DATE && to == TypeKind.TIMESTAMP)
                        || (from == TypeKind.TIMESTAMP && to == TypeKind.DATE);
        return movable ? new ComparedField(field) : null;
    }

    /** The filter that passes the rows for which the comparison is TRUE, or null if there is none. */
    @Nullable
    Filter compare(Filter.Operator operator, DataType type, Object value) {
        if (field.type().plain().equals(type)) {
            return new Filter.Comparison(field, operator, value);
        }
        return switch (field.type().kind()) {
            case REAL ->
                value instanceof Double number && number.floatValue() == number.doubleValue()
                        ? new Filter.Comparison(field, operator, value)
                        : null;
            case DATE -> value instanceof Long microseconds ? compareDate(operator, microseconds) : null;
            case TIMESTAMP -> value instanceof Integer day ? compareDay(operator, day) : null;
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> compareNumber(operator, value);
            default -> null;
        };
    }

    private Filter compareDate(Filter.Operator operator, long microseconds) {
        int floor = (int) Math.floorDiv(microseconds, MICROSECONDS_PER_DAY);
        return compareNear(operator, floor, microseconds % MICROSECONDS_PER_DAY == 0);
    }

    private @Nullable Filter compareDay(Filter.Operator operator, long day) {
        if (Math.abs(day) >= Long.MAX_VALUE / MICROSECONDS_PER_DAY) {
            return null;
        }
        Filter before = new Filter.Comparison(field, Filter.Operator.LESS, day * MICROSECONDS_PER_DAY);
        Filter after = new Filter.Comparison(field, Filter.Operator.GREATER_OR_EQUAL, (day + 1) * MICROSECONDS_PER_DAY);
        return switch (operator) {
            case LESS -> before;
            case LESS_OR_EQUAL -> after.negate();
            case GREATER -> after;
            case GREATER_OR_EQUAL -> before.negate();
            case EQUAL -> Filter.and(before.negate(), after.negate());
            case NOT_EQUAL -> Filter.or(before, after);
        };
    }

    private @Nullable Filter compareNumber(Filter.Operator operator, Object value) {
        BigDecimal number;
        if (value instanceof BigDecimal decimal) {
            number = decimal;
        } else if (value instanceof Double real) {
            if (real.isNaN() || Math.abs(real) >= EXACT_DOUBLES) {
                return null;
            }
            number = new BigDecimal(real.doubleValue());
        } else {
            number = BigDecimal.valueOf(((Number) value).longValue());
        }
        BigDecimal floor = number.setScale(field.type().scale(), RoundingMode.FLOOR);
        Object boxed = box(floor);
        if (boxed != null) {
            return compareNear(operator, boxed, floor.compareTo(number) == 0);
        }
        boolean holds = switch (operator) {
            case EQUAL -> false;
            case NOT_EQUAL -> true;
            case LESS, LESS_OR_EQUAL -> number.signum() > 0;
            case GREATER, GREATER_OR_EQUAL -> number.signum() < 0;
        };
        return holds ? new Filter.IsNotNull(field) : Filter.FALSE;
    }

    /** Null if the number is beyond all the values of the field's boxed class. */
    private @Nullable Object box(BigDecimal number) {
        if (field.type().kind() == TypeKind.DECIMAL) {
            return number.precision() <= field.type().precision() ? number : null;
        }
        int bits = number.unscaledValue().bitLength();
        if (field.type().kind() == TypeKind.BIGINT) {
            return bits < Long.SIZE ? number.longValue() : null;
        }
        return bits < Integer.SIZE ? number.intValue() : null;
    }

    /** Compares with a constant that is {@code floor}, or else lies between it and the field's next value. */
    private Filter compareNear(Filter.Operator operator, Object floor, boolean exact) {
        if (exact) {
            return new Filter.Comparison(field, operator, floor);
        }
        return switch (operator) {
            case EQUAL -> Filter.FALSE;
            case NOT_EQUAL -> new Filter.IsNotNull(field);
            case LESS, LESS_OR_EQUAL -> new Filter.Comparison(field, Filter.Operator.LESS_OR_EQUAL, floor);
            case GREATER, GREATER_OR_EQUAL -> new Filter.Comparison(field, Filter.Operator.GREATER, floor);
        };
    }
}
