package io.lakehouse.planner.optimizer.estimate;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * What is believed about the values of a column.
 *
 * @param domain at most how many values it can take. Only a predicate on the column itself narrows this: other filters
 *     drop rows at random, and leave the chance that a given value matches as it was.
 * @param tableRows the rows of the table that it came from
 * @param low the least value as a number, or NaN if that is unknown
 * @param high the greatest, likewise
 * @param nullShare the share of rows in which it is null
 */
record Spread(double domain, double tableRows, double low, double high, double nullShare) {
    private static final double USUAL_NULL_SHARE = 0.05;

    /** A domain is taken for a real count of values when each would occur at least this often. */
    private static final double MIN_REPEATS = 2;

    static Spread unknown(double rows) {
        return new Spread(Math.max(rows, 1), rows, Double.NaN, Double.NaN, USUAL_NULL_SHARE);
    }

    static Spread of(DataType type, ColumnStatistics statistics, double rows) {
        double low = toNumber(statistics.lower());
        double high = toNumber(statistics.upper());
        double values = (high - low) / step(type) + 1;
        if (type.kind() == TypeKind.BOOLEAN) {
            values = 2;
        } else if (statistics.lower() != null && statistics.lower().equals(statistics.upper())) {
            values = 1;
        }
        double nullShare = statistics.nullCount() >= 0 && statistics.valueCount() > 0
                ? (double) statistics.nullCount() / statistics.valueCount()
                : USUAL_NULL_SHARE;
        return new Spread(Math.max(1, values < rows ? values : rows), rows, low, high, nullShare);
    }

    /** The distance between neighbouring values; 0 where there is none to speak of. */
    static double step(DataType type) {
        if (type.kind() == TypeKind.DECIMAL) {
            return Math.pow(10, -type.scale());
        }
        return type.kind().isFloatingPoint() ? 0 : 1;
    }

    static double toNumber(@Nullable Object value) {
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    boolean hasRange() {
        return Double.isFinite(high - low);
    }

    /** Whether the domain says more than that there are no more values than rows. */
    boolean repeats() {
        return domain * MIN_REPEATS <= tableRows;
    }

    /** After a predicate on the column that keeps this share of its values. */
    Spread narrowed(double share) {
        return new Spread(Math.max(1, domain * share), Math.max(1, tableRows * share), low, high, 0);
    }
}
