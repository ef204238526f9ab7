package io.lakehouse.storage.scan;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.work.WorkContext;
import java.util.List;

/**
 * What to read of a snapshot.
 *
 * @param columns top-level columns, hidden ones too, in the order wanted; unused members of structs may be left out
 * @param filter prunes, and is applied exactly; its fields need not be among the columns
 * @param rowFilters applied as well
 * @param work what a stream may use to make its rows
 */
public record ScanRequest(
        Snapshot snapshot, List<Field> columns, Filter filter, List<RowFilter> rowFilters, WorkContext work) {
    public ScanRequest {
        columns = List.copyOf(columns);
        rowFilters = List.copyOf(rowFilters);
    }

    public ScanRequest(Snapshot snapshot, List<Field> columns, Filter filter, List<RowFilter> rowFilters) {
        this(snapshot, columns, filter, rowFilters, WorkContext.serial());
    }

    public ScanRequest(Snapshot snapshot, List<Field> columns, Filter filter) {
        this(snapshot, columns, filter, List.of());
    }

    /** Every visible column of every row. */
    public static ScanRequest all(Snapshot snapshot) {
        return new ScanRequest(snapshot, snapshot.schema().fields(), Filter.TRUE);
    }
}
