package io.lakehouse.storage.filter;

import io.lakehouse.storage.type.Values;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one field over some rows: a manifest's, a file's, a row group's or a page's. Whatever is in doubt
 * must be left unknown.
 *
 * @param lower at most every value that is neither null nor NaN, boxed as the field's current type; null if unknown
 * @param upper at least every such value; null if unknown
 * @param exact whether the bounds that are present are values that occur, rather than truncated or widened ones
 * @param valueCount the number of rows, with nulls and NaNs, or {@link #UNKNOWN_COUNT}
 * @param nullCount the rows in which the field or a struct around it is null, or {@link #UNKNOWN_COUNT}
 * @param nanCount may be {@link #UNKNOWN_COUNT}; ignored unless the field is floating-point
 */
public record ColumnStatistics(
        @Nullable Object lower, @Nullable Object upper, boolean exact, long valueCount, long nullCount, long nanCount) {
    public static final long UNKNOWN_COUNT = -1;
    public static final ColumnStatistics UNKNOWN =
            new ColumnStatistics(null, null, false, UNKNOWN_COUNT, UNKNOWN_COUNT, UNKNOWN_COUNT);

    /** Drops both bounds if either is NaN: a writer that let NaN in cannot be trusted to have compared the rest. */
    public ColumnStatistics {
        if (isNaN(lower) || isNaN(upper)) {
            lower = null;
            upper = null;
        }
    }

    /** The statistics of rows that all hold one value, or null. */
    public static ColumnStatistics ofConstant(@Nullable Object value, long rowCount) {
        return new ColumnStatistics(
                value, value, true, rowCount, value == null ? rowCount : 0, isNaN(value) ? rowCount : 0);
    }

    /** Whether it is certain that no row holds anything but null. */
    public boolean isAllNull() {
        return valueCount != UNKNOWN_COUNT && nullCount == valueCount;
    }

    /** Whether it is certain that every row is null or NaN, so that the bounds have nothing to bound. */
    public boolean hasNoBoundedValues() {
        return valueCount != UNKNOWN_COUNT && Math.max(nullCount, 0) + Math.max(nanCount, 0) == valueCount;
    }

    /** The statistics of these rows and others together. */
    public ColumnStatistics union(ColumnStatistics other) {
        ColumnStatistics left = hasNoBoundedValues() ? other : this;
        ColumnStatistics right = other.hasNoBoundedValues() ? this : other;
        Object newLower = null;
        if (left.lower != null && right.lower != null) {
            newLower = Values.compare(left.lower, right.lower) <= 0 ? left.lower : right.lower;
        }
        Object newUpper = null;
        if (left.upper != null && right.upper != null) {
            newUpper = Values.compare(left.upper, right.upper) >= 0 ? left.upper : right.upper;
        }
        return new ColumnStatistics(
                newLower,
                newUpper,
                left.exact && right.exact,
                add(valueCount, other.valueCount),
                add(nullCount, other.nullCount),
                add(nanCount, other.nanCount));
    }

    private static long add(long left, long right) {
        return left == UNKNOWN_COUNT || right == UNKNOWN_COUNT ? UNKNOWN_COUNT : left + right;
    }

    private static boolean isNaN(@Nullable Object value) {
        return value instanceof Double number && number.isNaN();
    }
}
