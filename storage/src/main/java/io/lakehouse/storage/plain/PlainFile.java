package io.lakehouse.storage.plain;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A Parquet file whose only metadata is its own footer. */
final class PlainFile implements FileTask {
    private final ObjectStore store;
    private final Schema schema;
    private final Footer footer;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();

    private final Map<Integer, @Nullable Object> constants;

    record Footer(StoredObject object, long rowCount, int rowGroupCount) {}

    /** The schema is that of all the files read together, and the constants are what the path gives, by field id. */
    PlainFile(ObjectStore store, Schema schema, Footer footer, Map<Integer, @Nullable Object> constants) {
        this.constants = constants;
        this.store = store;
        this.schema = schema;
        this.footer = footer;
    }

    static DataFileReader open(ObjectStore store, StoredObject object) {
        return DataFiles.open(FileFormat.PARQUET, InflatedFile.open(store, object), FieldMatching.byName());
    }

    @Override
    public DataFileReader open() {
        return open(store, footer.object());
    }

    @Override
    public String location() {
        return footer.object().location();
    }

    @Override
    public long length() {
        return footer.object().length();
    }

    @Override
    public long rowCount() {
        return footer.rowCount();
    }

    @Override
    public int rowGroupCount() {
        return footer.rowGroupCount();
    }

    @Override
    public Object partition() {
        return constants;
    }

    @Override
    public ColumnStatistics statistics(Field field) {
        if (constants.containsKey(field.id())) {
            return ColumnStatistics.ofConstant(constants.get(field.id()), rowCount());
        }
        return statistics.computeIfAbsent(field.id(), id -> readStatistics(schema.pathTo(id)));
    }

    private ColumnStatistics readStatistics(List<Field> path) {
        if (path.isEmpty()) {
            return ColumnStatistics.UNKNOWN;
        }
        try (DataFileReader reader = open()) {
            return reader.statistics(path);
        }
    }

    @Override
    public ColumnSource source(Field column) {
        return constants.containsKey(column.id())
                ? new ColumnSource.Constant(constants.get(column.id()))
                : ColumnSource.STORED;
    }

    @Override
    public Deletes deletes() {
        return Deletes.none();
    }
}
