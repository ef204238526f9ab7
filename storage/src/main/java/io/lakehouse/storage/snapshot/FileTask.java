package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.type.Field;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A data file, with what the table's metadata says about it. */
public non-sealed interface FileTask extends ScanTask {
    long length();

    /** The rows in the file, deleted ones included. */
    long rowCount();

    /** The number of row groups if the metadata tells, else 0. */
    int rowGroupCount();

    /** Equal for files whose rows belong to the same partition under the same partitioning. */
    Object partition();

    /** For a field of the snapshot's schema, over all rows, deleted ones included. Unknown for any other field. */
    ColumnStatistics statistics(Field field);

    /**
     * Where a column comes from, visible or hidden. The answer does not matter for {@code _file} and {@code _pos}, and
     * is {@code STORED} for members of structs.
     */
    ColumnSource source(Field column);

    Deletes deletes();

    /** Opens the file so that it finds the snapshot's fields. The caller closes it. */
    DataFileReader open();

    default FileFormat format() {
        return FileFormat.PARQUET;
    }

    /** Where the store has the file. That differs from its {@link #location} if the table was moved. */
    default String storedAt() {
        return location();
    }

    /**
     * The file's boxed value for each field of the partitioning that it was written with. May leave out the columns
     * whose {@link #source} is a constant.
     */
    default Map<PartitionField, @Nullable Object> partitionValues() {
        return Map.of();
    }

    /** False if the file is known not to follow the table's present partitioning or sort order. */
    default boolean followsLayout() {
        return true;
    }

    /** The filter without what is decided for the whole file. A format may know more than the statistics tell. */
    default Filter residual(Filter filter) {
        return StatisticsEvaluator.residual(filter, this::knownStatistics);
    }

    /** As {@link #statistics}, but exact for a column that is constant in this file. */
    default ColumnStatistics knownStatistics(Field field) {
        if (source(field) instanceof ColumnSource.Constant constant) {
            return ColumnStatistics.ofConstant(constant.value(), rowCount());
        }
        return statistics(field);
    }
}
