package io.lakehouse.planner.optimizer.estimate;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * What is believed about the values of a column.
 *
 * @param span how many values lie between its bounds, or infinity. Only a predicate on the column itself narrows this:
 *     other filters drop rows at random, and leave the chance that a given value matches as it was.
 * @param tableRows the rows of the table that it came from
 * @param low the least value as a number, or NaN if that is unknown
 * @param high the greatest, likewise
 * @param nullShare the share of rows in which it is null
 */
record Spread(double span, double tableRows, double low, double high, double nullShare) {
    private static final double USUAL_NULL_SHARE = 0.05;

    /** A span is taken for a real count of values when it is at most this share of the rows. */
    private static final double MAX_COUNTED_SHARE = 0.9;

    private static final double ROUNDING_ERROR = 1e-9;

    /** Text whose bounds are both one character long is taken for a flag or a status code. */
    private static final double USUAL_FLAG_VALUES = 3;

    static Spread unknown(double rows) {
        return new Spread(Double.POSITIVE_INFINITY, rows, Double.NaN, Double.NaN, USUAL_NULL_SHARE);
    }

    static Spread of(DataType type, ColumnStatistics statistics, double rows) {
        double low = toNumber(statistics.lower());
        double high = toNumber(statistics.upper());
        double values = (high - low) / step(type) + 1;
        if (type.kind() == TypeKind.BOOLEAN) {
            values = 2;
        } else if (statistics.lower() != null && statistics.lower().equals(statistics.upper())) {
            values = 1;
        } else if (isLetter(statistics.lower()) && isLetter(statistics.upper())) {
            values = USUAL_FLAG_VALUES;
        }
        double nullShare = statistics.nullCount() >= 0 && statistics.valueCount() > 0
                ? (double) statistics.nullCount() / statistics.valueCount()
                : USUAL_NULL_SHARE;
        return new Spread(Double.isNaN(values) ? Double.POSITIVE_INFINITY : values, rows, low, high, nullShare);
    }

    private static boolean isLetter(@Nullable Object bound) {
        return bound instanceof String text && text.length() == 1;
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

    /** At most how many values it has. */
    double domain() {
        return Math.max(1, Math.min(span, tableRows));
    }

    boolean hasRange() {
        return Double.isFinite(high - low);
    }

    /** Whether the domain says more than that there are no more values than rows. */
    boolean repeats() {
        return span <= tableRows * MAX_COUNTED_SHARE;
    }

    /** Whether it looks like a counter that numbers the table's rows: exactly as many values as rows. */
    boolean isSerial() {
        return Math.abs(span - tableRows) <= tableRows * ROUNDING_ERROR;
    }

    /** After a predicate on the column that keeps this share of its values. */
    Spread narrowed(double share) {
        return new Spread(Math.max(1, span * share), Math.max(1, tableRows * share), low, high, 0);
    }
}
