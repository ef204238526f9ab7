package io.lakehouse.storage.snapshot;

/** One key of a table's write order: a column, or a partition transform of one. */
public record SortField(PartitionField term, boolean ascending, boolean nullsFirst) {
    @Override
    public String toString() {
        return term + (ascending ? " ASC" : " DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
}
