package io.lakehouse.planner.optimizer.estimate;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.And;
import io.lakehouse.execution.expression.Expression.Call;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.InList;
import io.lakehouse.execution.expression.Expression.IsNull;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expression.Not;
import io.lakehouse.execution.expression.Expression.Or;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The share of rows that predicates keep. Ranges are interpolated between a column's bounds; the rest are guesses. */
final class Selectivity {
    private static final double UNKNOWN = 0.25;
    private static final double UNKNOWN_RANGE = 1.0 / 3;
    private static final double PATTERN = 0.1;

    /** An equality on a column whose values cannot be counted, which is more often a category than a key. */
    private static final double CATEGORY = 0.04;

    private final Estimate input;

    private Selectivity(Estimate input) {
        this.input = input;
    }

    static double of(Expression predicate, Estimate input) {
        return new Selectivity(input).share(predicate);
    }

    static Estimate filter(Estimate input, List<Expression> conditions) {
        Map<Expression, Double> shares = new Selectivity(input).sharesByOperand(conditions);
        Map<Column, Spread> narrowed = new HashMap<>();
        double rows = input.rows();
        for (Map.Entry<Expression, Double> entry : shares.entrySet()) {
            rows *= entry.getValue();
            if (entry.getKey() instanceof Column column) {
                narrowed.put(column, input.spread(column).narrowed(entry.getValue()));
            }
        }
        return input.withRows(rows).with(narrowed);
    }

    /**
     * The share that the conjuncts keep, by the operand that they restrict. Those on one operand are not independent.
     */
    private Map<Expression, Double> sharesByOperand(List<Expression> conjuncts) {
        Map<Expression, Double> shares = new HashMap<>();
        Map<Expression, Range> ranges = new HashMap<>();
        for (Expression conjunct : conjuncts) {
            Comparison restriction = restriction(conjunct).orElse(null);
            if (restriction != null && isInterpolable(restriction)) {
                ranges.merge(restriction.left(), Range.of(restriction), Range::intersect);
            } else {
                Expression operand = restriction == null ? conjunct : restriction.left();
                shares.merge(conjunct instanceof InList in ? in.value() : operand, share(conjunct), Math::min);
            }
        }
        ranges.forEach((operand, range) -> shares.merge(operand, share(operand, range), Math::min));
        return shares;
    }

    private double share(Expression predicate) {
        if (predicate instanceof And and) {
            return sharesByOperand(and.terms()).values().stream().reduce(1.0, (a, b) -> a * b);
        }
        if (predicate instanceof Or or) {
            return 1 - or.terms().stream().mapToDouble(term -> 1 - share(term)).reduce(1, (a, b) -> a * b);
        }
        if (predicate instanceof Not not) {
            return Math.max(1 - share(not.input()), CATEGORY);
        }
        if (predicate instanceof IsNull isNull) {
            return Math.max(input.spread(isNull.input()).nullShare(), CATEGORY);
        }
        if (predicate instanceof InList in) {
            return Math.min(1, in.items().size() * oneValue(in.value()));
        }
        if (predicate instanceof Call call && call.name().equals(OperatorNames.LIKE)) {
            return PATTERN;
        }
        return restriction(predicate)
                .or(() -> Comparison.of(predicate))
                .map(this::share)
                .orElse(UNKNOWN);
    }

    private double share(Comparison comparison) {
        return switch (comparison.operator()) {
            case EQUAL, NOT_DISTINCT -> equality(comparison);
            case NOT_EQUAL, DISTINCT -> Math.max(1 - equality(comparison), CATEGORY);
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                isInterpolable(comparison) ? share(comparison.left(), Range.of(comparison)) : UNKNOWN_RANGE;
        };
    }

    private double equality(Comparison comparison) {
        return Math.min(oneValue(comparison.left()), oneValue(comparison.right()));
    }

    private double oneValue(Expression operand) {
        Spread spread = input.spread(operand);
        double uniform = 1 / spread.domain();
        return spread.hasRange() || spread.repeats() ? uniform : Math.max(uniform, CATEGORY);
    }

    /** A comparison with a constant, which is on its right. */
    private static Optional<Comparison> restriction(Expression predicate) {
        return Comparison.of(predicate).flatMap(comparison -> comparison.oriented(any -> true, Traits::isConstant));
    }

    private boolean isInterpolable(Comparison comparison) {
        boolean isOrdering = switch (comparison.operator()) {
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> true;
            case EQUAL, NOT_EQUAL, DISTINCT, NOT_DISTINCT -> false;
        };
        return isOrdering
                && comparison.right() instanceof Literal literal
                && Double.isFinite(Spread.toNumber(literal.value()))
                && input.spread(comparison.left()).hasRange();
    }

    private double share(Expression operand, Range range) {
        Spread spread = input.spread(operand);
        double step = Spread.step(operand.type());
        double kept = Math.min(range.high(), spread.high()) - Math.max(range.low(), spread.low()) + step;
        double all = spread.high() - spread.low() + step;
        return all == 0 ? 1 : Math.max(kept / all, 1 / Math.max(spread.tableRows(), 1));
    }

    /** The values from {@code low} to {@code high}, both included. */
    private record Range(double low, double high) {
        static Range of(Comparison restriction) {
            double bound = Spread.toNumber(((Literal) restriction.right()).value());
            double step = Spread.step(restriction.left().type());
            return switch (restriction.operator()) {
                case LESS -> new Range(Double.NEGATIVE_INFINITY, bound - step);
                case LESS_OR_EQUAL -> new Range(Double.NEGATIVE_INFINITY, bound);
                case GREATER -> new Range(bound + step, Double.POSITIVE_INFINITY);
                default -> new Range(bound, Double.POSITIVE_INFINITY);
            };
        }

        Range intersect(Range other) {
            return new Range(Math.max(low, other.low), Math.min(high, other.high));
        }
    }
}
