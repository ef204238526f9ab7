package io.lakehouse.execution.rows;

/** A column to order by, and how. Nulls inside nested values always count as highest. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {
    /** Ascending, with nulls last. */
    public static SortKey ascending(int column) {
        return new SortKey(column, false, false);
    }

    /** Descending, with nulls last. */
    public static SortKey descending(int column) {
        return new SortKey(column, true, false);
    }

    public SortKey withColumn(int newColumn) {
        return new SortKey(newColumn, descending, nullsFirst);
    }
}
