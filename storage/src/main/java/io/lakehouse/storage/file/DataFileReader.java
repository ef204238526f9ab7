package io.lakehouse.storage.file;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * An open data file. Thread-safe, so threads may share one to read different row groups. Every failure of this reader
 * and of those that it hands out names the file; damage is {@code CORRUPT_DATA}.
 */
public interface DataFileReader extends AutoCloseable {
    /** The file's own columns, with the field ids that it stores. */
    Schema schema();

    /** The file's key-value metadata. */
    Map<String, String> metadata();

    /** In the order of their rows. None is empty. */
    List<RowGroup> rowGroups();

    /** Whether the file stores the last of these fields, which lead from a column down through structs. */
    boolean contains(List<Field> path);

    /** What the footer tells of the last of these fields over the whole file, with bounds in that field's type. */
    default ColumnStatistics statistics(List<Field> path) {
        return ColumnStatistics.UNKNOWN;
    }

    /**
     * The rows that might pass the filter, judged by statistics, dictionaries, Bloom filters and page indexes. Nothing
     * is assumed of a field that the file lacks.
     *
     * @param schema gives the names and types of the filter's field ids
     */
    RowRanges prune(RowGroup rowGroup, Schema schema, Filter filter);

    /**
     * Starts to read fields, each converted from its stored type where that loses nothing. A field that the file
     * lacks, at any depth, reads as its initial default. Struct fields that are left out are not read.
     *
     * @param rows the only rows that the caller will not skip; other pages are not fetched
     */
    RowGroupReader read(RowGroup rowGroup, List<Field> fields, RowRanges rows);

    /** Present if the file is remote. {@link #read} then starts to fetch, whether or not any row is read. */
    default Optional<Executor> background() {
        return Optional.empty();
    }

    /** Closes the input file too. */
    @Override
    void close();

    /** The size of a row group's columns once they are decompressed, or 0 if the file does not say. */
    default long uncompressedBytes(RowGroup rowGroup) {
        return 0;
    }

    default long rowCount() {
        return rowGroups().stream().mapToLong(RowGroup::rowCount).sum();
    }

    /** Every row of these fields, in order. Closing the stream leaves this reader open. */
    default BatchReader readAll(List<Field> fields) {
        return new WholeFileReader(this, fields);
    }
}
