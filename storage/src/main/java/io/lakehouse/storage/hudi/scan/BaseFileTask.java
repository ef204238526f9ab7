package io.lakehouse.storage.hudi.scan;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A base file. Hudi's timeline holds no statistics, so they come from the file's footer. */
final class BaseFileTask implements FileTask {
    private final ObjectStore store;
    private final TableShape shape;
    private final GroupFile file;
    private final GroupId group;
    private final Function<Field, ColumnSource> sources;
    private final Deletes deletes;
    private final long rowCount;
    private final int rowGroupCount;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();

    BaseFileTask(
            ObjectStore store,
            TableShape shape,
            FileSlice slice,
            Function<Field, ColumnSource> sources,
            Deletes deletes) {
        this.store = store;
        this.shape = shape;
        this.file = slice.base().orElseThrow();
        this.group = slice.group();
        this.sources = sources;
        this.deletes = deletes;
        try (DataFileReader reader = file.openBase(store)) {
            rowCount = reader.rowCount();
            rowGroupCount = reader.rowGroups().size();
        }
    }

    @Override
    public String location() {
        return file.location();
    }

    @Override
    public long length() {
        return file.stored().length();
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public int rowGroupCount() {
        return rowGroupCount;
    }

    @Override
    public Object partition() {
        return group.partition();
    }

    @Override
    public ColumnStatistics statistics(Field field) {
        return statistics.computeIfAbsent(field.id(), id -> {
            List<Field> path = shape.schema().pathTo(id);
            if (path.isEmpty()) {
                return ColumnStatistics.UNKNOWN;
            }
            try (DataFileReader reader = open()) {
                return reader.statistics(path);
            }
        });
    }

    @Override
    public ColumnSource source(Field column) {
        return sources.apply(column);
    }

    @Override
    public Deletes deletes() {
        return deletes;
    }

    @Override
    public DataFileReader open() {
        return file.openBase(store, shape.storedNames());
    }
}
