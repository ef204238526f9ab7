package io.lakehouse.storage.file;

import io.lakehouse.storage.filter.ColumnStatistics;
import java.util.List;
import java.util.Map;

/**
 * What table metadata records of a finished data file.
 *
 * @param splitOffsets where each row group starts, in bytes
 * @param statistics by field id, for primitive fields outside lists and maps; a null struct counts as a null in each
 *     of its fields; long strings and binaries have shortened, inexact bounds
 * @param columnSizes bytes in the file by the id of each primitive field, at any depth
 */
public record WrittenFile(
        String location,
        long length,
        long rowCount,
        List<Long> splitOffsets,
        Map<Integer, ColumnStatistics> statistics,
        Map<Integer, Long> columnSizes) {
    public WrittenFile {
        splitOffsets = List.copyOf(splitOffsets);
        statistics = Map.copyOf(statistics);
        columnSizes = Map.copyOf(columnSizes);
    }
}
