package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** An immutable relation: one version of a table, a set of plain files, or rows in memory. Thread-safe. */
public interface Snapshot {
    /** What plans and messages call it. */
    String name();

    /** The visible columns. Every field at every depth has an id, synthetic where the format has none. */
    Schema schema();

    /**
     * The parts that might hold rows passing the filter, always in the same order. Only metadata that the filter
     * cannot rule out is read. Implementations count the manifests and files that they consider and skip.
     *
     * @param filter names fields of {@link #schema} only
     */
    List<ScanTask> planFiles(Filter filter, ScanMetrics metrics);

    /** Columns that can be read by name but are not part of {@code *}. Their ids are distinct from the schema's. */
    default List<Field> hiddenColumns() {
        return List.of();
    }

    /** How the columns are found in the files of its {@link FileTask}s. */
    default FieldMatching fieldMatching() {
        return FieldMatching.byName();
    }

    /** The hidden columns that name a row to a write session. Only the snapshot of a session has any. */
    default List<Field> handleColumns() {
        return List.of();
    }

    /** The columns that the table declares to identify a row; often none. Not every format enforces that. */
    default List<Field> key() {
        return List.of();
    }

    default List<PartitionField> partitioning() {
        return List.of();
    }

    /** The order in which new files are written. Existing files need not follow it. */
    default List<SortField> sortOrder() {
        return List.of();
    }

    /** What the writer of new rows must enforce or compute, beyond NOT NULL. */
    default List<Constraint> constraints() {
        return List.of();
    }

    /** The rules that a table of another format would not have. Limits on the length of text do not count. */
    default List<StatedRule> statedRules() {
        return List.of();
    }

    /** Empty unless these are exactly the rows of a committed version that other engines can name. */
    default Optional<Origin> origin() {
        return Optional.empty();
    }

    /** About how many rows there are, if that can be told without reading the list of files. */
    default OptionalLong estimatedRowCount() {
        return OptionalLong.empty();
    }

    /** Estimates for the files that might match the filter. Costs as much as {@link #planFiles}. */
    default TableStatistics statistics(Filter filter) {
        return new TableStatistics(planFiles(filter, new ScanMetrics()));
    }
}
