package io.lakehouse.storage.snapshot;

import org.jspecify.annotations.Nullable;

/** Where the values of one column of one data file come from. */
public sealed interface ColumnSource {
    ColumnSource STORED = new Stored();

    /** The file; where the file lacks the column, its initial default. */
    final class Stored implements ColumnSource {
        private Stored() {}
    }

    /** One boxed value, such as a partition value. */
    record Constant(@Nullable Object value) implements ColumnSource {}

    /** A BIGINT: the row's position in the file plus {@code first}. */
    record Position(long first) implements ColumnSource {}

    /** A BIGINT from the file, or from the fallback where the file holds null or lacks the column. */
    record StoredElse(ColumnSource fallback) implements ColumnSource {}
}
