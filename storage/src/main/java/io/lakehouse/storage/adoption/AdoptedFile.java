package io.lakehouse.storage.adoption;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.type.Field;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A data file that has live rows.
 *
 * @param origin the task that its present table has for it
 * @param location canonical
 * @param partition its value for each partition field that it is known to have just one for
 * @param statistics by the source's field ids, over all rows; the bounds of fixed-width values occur in the file
 * @param deleted the rows that deletes of any kind hide
 */
public record AdoptedFile(
        FileTask origin,
        String location,
        long rowCount,
        StoredColumns stored,
        Map<PartitionField, @Nullable Object> partition,
        Map<Integer, ColumnStatistics> statistics,
        PositionSet deleted) {
    /** Whether the file itself does not store a field of the source. */
    public boolean lacks(Field field) {
        return stored.holderOf(field).isEmpty();
    }
}
