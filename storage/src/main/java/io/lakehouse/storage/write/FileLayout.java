package io.lakehouse.storage.write;

import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a table arranges new rows in data files. Thread-safe. Batches have the snapshot's visible columns first. */
public interface FileLayout {
    ObjectStore store();

    /** The value of each partition field for each row; no vectors if the table is not partitioned. */
    List<Vector> partitionValues(Batch rows);

    /** The value of each key of {@link Snapshot#sortOrder} for each row. */
    List<Vector> sortValues(Batch rows);

    long targetFileBytes();

    /** The hidden columns that are stored with a row when it moves to another file. */
    default List<CarriedColumn> carriedColumns() {
        return List.of();
    }

    /**
     * Starts a data file under a fresh name.
     *
     * @param partition the boxed partition values of all its rows
     * @param carried none, or the fields of {@link #carriedColumns}, which then follow the visible columns
     */
    DataFileWriter create(List<@Nullable Object> partition, List<Field> carried);

    /**
     * A hidden column whose value belongs to the row. It is null for inserted rows.
     *
     * @param survivesUpdate whether an updated row keeps its value too, rather than storing null
     */
    record CarriedColumn(Field field, boolean survivesUpdate) {}
}
