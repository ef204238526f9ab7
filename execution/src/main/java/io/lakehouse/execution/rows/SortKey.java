package io.lakehouse.execution.rows;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import java.util.List;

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

    /** Byte strings that are in the order of a batch's rows under some keys. */
    public static BytesVector encode(Batch batch, List<SortKey> keys) {
        return KeyEncoder.SQL.encode(
                batch.project(keys.stream().map(SortKey::column).toList()),
                keys.stream()
                        .map(key -> new KeyEncoder.Direction(!key.descending, key.nullsFirst))
                        .toList());
    }
}
