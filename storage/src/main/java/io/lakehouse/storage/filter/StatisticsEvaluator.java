package io.lakehouse.storage.filter;

import io.lakehouse.storage.filter.Filter.Comparison;
import io.lakehouse.storage.filter.Filter.In;
import io.lakehouse.storage.filter.Filter.IsNotNull;
import io.lakehouse.storage.filter.Filter.IsNull;
import io.lakehouse.storage.filter.Filter.NotIn;
import io.lakehouse.storage.filter.Filter.NotStartsWith;
import io.lakehouse.storage.filter.Filter.Predicate;
import io.lakehouse.storage.filter.Filter.StartsWith;
import io.lakehouse.storage.type.Values;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides a filter from statistics, for manifests, files, row groups and pages alike. Doubt keeps the rows. */
public final class StatisticsEvaluator {
    private StatisticsEvaluator() {}

    /** False only if no row can pass. */
    public static boolean mightMatch(Filter filter, StatisticsSource source) {
        if (filter instanceof Predicate predicate) {
            return mightMatch(predicate, source.statistics(predicate.field()));
        }
        if (filter instanceof Filter.Junction junction) {
            boolean deciding = junction instanceof Filter.Or;
            for (Filter operand : junction.operands()) {
                if (mightMatch(operand, source) == deciding) {
                    return deciding;
                }
            }
            return !deciding;
        }
        return filter.equals(Filter.TRUE);
    }

    /** True only if every row passes. */
    public static boolean allMatch(Filter filter, StatisticsSource source) {
        return residual(filter, source).equals(Filter.TRUE);
    }

    /** A filter that passes the same of these rows, without the predicates that the statistics decide. */
    public static Filter residual(Filter filter, StatisticsSource source) {
        return filter.rewrite(predicate -> {
            ColumnStatistics statistics = source.statistics(predicate.field());
            if (!mightMatch(predicate, statistics)) {
                return Filter.FALSE;
            }
            return allMatch(predicate, statistics) ? Filter.TRUE : predicate;
        });
    }

    /** Whether a row that holds this value passes. Not for hot paths. */
    public static boolean matches(Predicate predicate, @Nullable Object value) {
        if (value == null || predicate instanceof IsNull) {
            return value == null && predicate instanceof IsNull;
        }
        if (predicate instanceof Comparison comparison) {
            return comparison.operator().holds(Values.compare(value, comparison.value()));
        }
        if (predicate instanceof In in) {
            return contains(in.values(), value);
        }
        if (predicate instanceof NotIn notIn) {
            return !contains(notIn.values(), value);
        }
        if (predicate instanceof StartsWith startsWith) {
            return ((String) value).startsWith(startsWith.prefix());
        }
        if (predicate instanceof NotStartsWith notStartsWith) {
            return !((String) value).startsWith(notStartsWith.prefix());
        }
        return true;
    }

    private static boolean allMatch(Predicate predicate, ColumnStatistics statistics) {
        boolean nullsPassOrAreAbsent = predicate instanceof IsNull || statistics.nullCount() == 0;
        return nullsPassOrAreAbsent && !mightMatch(predicate.negate(), statistics);
    }

    private static boolean mightMatch(Predicate predicate, ColumnStatistics statistics) {
        if (predicate instanceof IsNull) {
            return statistics.nullCount() != 0;
        }
        if (statistics.isAllNull()) {
            return false;
        }
        if (predicate instanceof IsNotNull) {
            return true;
        }
        boolean floatingPoint = predicate.field().type().kind().isFloatingPoint();
        if (floatingPoint && statistics.nanCount() != 0 && matches(predicate, Double.NaN)) {
            return true;
        }
        if (floatingPoint && statistics.hasNoBoundedValues()) {
            return false;
        }
        return mightMatchBetween(predicate, statistics.lower(), statistics.upper());
    }

    private static boolean mightMatchBetween(Predicate predicate, @Nullable Object lower, @Nullable Object upper) {
        if (predicate instanceof Comparison comparison) {
            int lowerOrder = lower == null ? -1 : Values.compare(lower, comparison.value());
            int upperOrder = upper == null ? 1 : Values.compare(upper, comparison.value());
            return switch (comparison.operator()) {
                case EQUAL -> lowerOrder <= 0 && upperOrder >= 0;
                case NOT_EQUAL -> lowerOrder != 0 || upperOrder != 0;
                case LESS, LESS_OR_EQUAL -> comparison.operator().holds(lowerOrder);
                case GREATER, GREATER_OR_EQUAL -> comparison.operator().holds(upperOrder);
            };
        }
        if (predicate instanceof In in) {
            return anyBetween(in.values(), lower, upper);
        }
        if (predicate instanceof StartsWith startsWith) {
            String prefix = startsWith.prefix();
            boolean allBelow = upper != null && Values.compare(upper, prefix) < 0;
            boolean allAbove =
                    lower instanceof String text && !text.startsWith(prefix) && Values.compareStrings(text, prefix) > 0;
            return !allBelow && !allAbove;
        }
        if (lower == null || upper == null) {
            return true;
        }
        if (predicate instanceof NotStartsWith) {
            return matches(predicate, lower) || matches(predicate, upper);
        }
        return Values.compare(lower, upper) != 0 || matches(predicate, lower);
    }

    private static boolean anyBetween(List<Object> sorted, @Nullable Object lower, @Nullable Object upper) {
        int found = lower == null ? 0 : Collections.binarySearch(sorted, lower, Values::compare);
        int first = found >= 0 ? found : -found - 1;
        return first < sorted.size() && (upper == null || Values.compare(sorted.get(first), upper) <= 0);
    }

    private static boolean contains(List<Object> sorted, Object value) {
        return Collections.binarySearch(sorted, value, Values::compare) >= 0;
    }
}
