package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Estimates for planning, gathered from file metadata. Never use them as answers. Thread-safe. */
public final class TableStatistics {
    private final List<ScanTask> tasks;
    private final Map<Integer, ColumnStatistics> columns = new ConcurrentHashMap<>();

    public TableStatistics(List<ScanTask> tasks) {
        this.tasks = List.copyOf(tasks);
    }

    public long rowCount() {
        long rows = 0;
        for (ScanTask task : tasks) {
            rows += task instanceof FileTask file
                    ? file.rowCount() - file.deletes().exactCount().orElse(0)
                    : ((StreamTask) task).estimatedRowCount();
        }
        return rows;
    }

    /** Over all the files, deleted rows included. */
    public ColumnStatistics column(Field field) {
        return columns.computeIfAbsent(
                field.id(),
                id -> tasks.stream()
                        .map(task -> statistics(task, field))
                        .reduce(ColumnStatistics::union)
                        .orElse(ColumnStatistics.UNKNOWN));
    }

    private static ColumnStatistics statistics(ScanTask task, Field field) {
        return task instanceof FileTask file ? file.knownStatistics(field) : ColumnStatistics.UNKNOWN;
    }
}
