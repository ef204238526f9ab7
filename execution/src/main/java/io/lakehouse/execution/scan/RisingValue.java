package io.lakehouse.execution.scan;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.evaluation.Evaluator;
import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An expression that does not fall as one date or timestamp field rises, such as {@code year(day)} or
 * {@code CAST(at AS DATE)}. A comparison of it bounds the field. The bound is found by bisection on the expression's
 * own kernels, so it holds for any unit and zone.
 */
final class RisingValue {
    private static final Set<String> RISING_PARTS = Set.of("year", "isoyear", "decade");

    /** The search stays within this many days of 1970, which every timestamp type can hold with room to spare. */
    private static final long SEARCHED_DAYS = 70_000;

    /** A wall clock runs backwards only at a change of offset, and by less than this. */
    private static final long DISTURBED_DAYS = 2;

    private final Field field;
    private final Evaluator evaluator;
    private final @Nullable ZoneId zone;
    private final long unitsPerDay;

    private RisingValue(Field field, Expression overField, EvaluationContext context) {
        TypeKind kind = field.type().kind();
        this.field = field;
        this.evaluator = Evaluators.evaluator(overField, context);
        this.zone = Expressions.determinism(overField) == Determinism.DETERMINISTIC ? null : context.zone();
        this.unitsPerDay = kind == TypeKind.DATE ? 1 : Timestamps.unitsPerSecond(kind) * Timestamps.SECONDS_PER_DAY;
    }

    /** Null unless the expression is a chain of rising steps over something for which {@code fieldOf} gives a field. */
    static @Nullable RisingValue of(
            Expression expression, Function<Expression, @Nullable Field> fieldOf, EvaluationContext context) {
        Expression source = expression;
        for (Expression input = risingInput(source); input != null; input = risingInput(source)) {
            source = input;
        }
        Field field = fieldOf.apply(source);
        if (field == null || source.equals(expression)) {
            return null;
        }
        Expression read = source;
        Expression column = new Expression.Column(0, read.type());
        return new RisingValue(
                field, Expressions.rewrite(expression, node -> node.equals(read) ? column : node), context);
    }

    private static @Nullable Expression risingInput(Expression expression) {
        List<Expression> operands = expression.children();
        if (operands.isEmpty()) {
            return null;
        }
        Expression input = operands.get(operands.size() - 1);
        boolean rises = expression instanceof Expression.Call call
                ? rises(call)
                : expression instanceof Expression.Cast cast
                        && !cast.nullOnFailure()
                        && TypeRules.isDateOrTimestamp(cast.type().kind());
        return rises && TypeRules.isDateOrTimestamp(input.type().kind()) ? input : null;
    }

    private static boolean rises(Expression.Call call) {
        String unit =
                call.arguments().get(0) instanceof Expression.Literal literal && literal.value() instanceof String text
                        ? text
                        : null;
        return switch (call.name()) {
            case "year", "year_of_week", "date" -> true;
            case "to_date" -> call.arguments().size() == 1;
            case "date_trunc" -> unit != null;
            case "date_part" -> unit != null && RISING_PARTS.contains(unit.toLowerCase(Locale.ROOT));
            default -> false;
        };
    }

    /** A filter that every row passes for which the comparison is TRUE. Others may pass it too. */
    Filter compare(Filter.Operator operator, Object value) {
        try {
            return switch (operator) {
                case EQUAL ->
                    Filter.and(
                            compare(Filter.Operator.GREATER_OR_EQUAL, value),
                            compare(Filter.Operator.LESS_OR_EQUAL, value));
                case NOT_EQUAL -> Filter.TRUE;
                case GREATER_OR_EQUAL -> from(point -> order(point, value) >= 0);
                case GREATER -> from(point -> order(point, value) > 0);
                case LESS -> before(point -> order(point, value) >= 0);
                case LESS_OR_EQUAL -> before(point -> order(point, value) > 0);
            };
        } catch (LakehouseException e) {
            // An unknown unit, say, is an error for the rows that reach it.
            return Filter.TRUE;
        }
    }

    private Filter from(LongPredicate reached) {
        if (reached.test(-SEARCHED_DAYS * unitsPerDay)) {
            return Filter.TRUE;
        }
        long edge = firstReaching(reached);
        return new Filter.Comparison(field, Filter.Operator.GREATER_OR_EQUAL, box(edge - margin(edge)));
    }

    private Filter before(LongPredicate reached) {
        if (!reached.test(SEARCHED_DAYS * unitsPerDay)) {
            return Filter.TRUE;
        }
        long edge = firstReaching(reached);
        return new Filter.Comparison(field, Filter.Operator.LESS, box(edge + margin(edge)));
    }

    /** The first point of the searched range that passes the test, or else its last. */
    private long firstReaching(LongPredicate reached) {
        long low = -SEARCHED_DAYS * unitsPerDay;
        long high = SEARCHED_DAYS * unitsPerDay;
        while (low < high) {
            // The mean, rounded down, without overflow.
            long middle = (low & high) + ((low ^ high) >> 1);
            if (reached.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private long margin(long edge) {
        if (zone == null) {
            return 0;
        }
        Instant day = Instant.EPOCH.plus(Duration.ofDays(Math.floorDiv(edge, unitsPerDay)));
        ZoneOffsetTransition change = zone.getRules().nextTransition(day.minus(Duration.ofDays(DISTURBED_DAYS)));
        boolean near = change != null && change.getInstant().isBefore(day.plus(Duration.ofDays(DISTURBED_DAYS + 1)));
        return near ? DISTURBED_DAYS * unitsPerDay : 0;
    }

    private int order(long point, Object value) {
        Batch row = Batch.of(Vector.of(field.type().plain(), List.of(box(point))));
        return Values.compare(requireNonNull(evaluator.evaluate(row).value(0)), value);
    }

    private Object box(long point) {
        if (field.type().kind() == TypeKind.DATE) {
            return Math.toIntExact(point);
        }
        return point;
    }
}
