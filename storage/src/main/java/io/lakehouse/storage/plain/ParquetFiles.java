package io.lakehouse.storage.plain;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Plain Parquet files as one relation. Columns are matched by name, and are null in files that lack them. */
public final class ParquetFiles implements Snapshot {
    private final String name;
    private final Schema schema;
    private final List<PlainFile> files;

    private ParquetFiles(String name, Schema schema, List<PlainFile> files) {
        this.name = name;
        this.schema = schema;
        this.files = files;
    }

    /**
     * Reads the footers of the files that match now.
     *
     * @param patterns each a file, a pattern as {@link Globs} describes, or a directory, which stands for every
     *     {@code *.parquet} below it
     */
    public static Snapshot snapshot(ObjectStore store, List<String> patterns) {
        List<PlainFile> files = new ArrayList<>();
        List<Field> fields = null;
        for (StoredObject object : find(store, patterns)) {
            try (DataFileReader reader = open(store, object.location())) {
                List<Field> own = reader.schema().fields();
                fields = fields == null ? own : unite(fields, own, object.location());
                files.add(new PlainFile(
                        store, object, reader.rowCount(), reader.rowGroups().size()));
            }
        }
        String name = String.join(", ", patterns);
        if (fields == null) {
            throw new LakehouseException(ErrorCode.FILE_NOT_FOUND, "No Parquet file found in [" + name + "]");
        }
        return new ParquetFiles(name, new Schema(fields).withFreshIds(), files);
    }

    private static List<StoredObject> find(ObjectStore store, List<String> patterns) {
        List<StoredObject> objects = new ArrayList<>();
        for (String pattern : patterns) {
            List<StoredObject> below =
                    store.isDirectory(pattern) ? Globs.under(store, pattern, "**/*.parquet") : List.of();
            objects.addAll(below.isEmpty() ? Globs.expand(store, pattern) : below);
        }
        return objects;
    }

    private static List<Field> unite(List<Field> earlier, List<Field> later, String location) {
        try {
            return SchemaUnion.unite(earlier, later);
        } catch (LakehouseException e) {
            throw e.at(location);
        }
    }

    private static DataFileReader open(ObjectStore store, String location) {
        return DataFiles.open(FileFormat.PARQUET, store.open(location), FieldMatching.byName());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Field> hiddenColumns() {
        return List.of(HiddenColumns.FILE, HiddenColumns.POSITION);
    }

    @Override
    public OptionalLong estimatedRowCount() {
        return OptionalLong.of(files.stream().mapToLong(PlainFile::rowCount).sum());
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        metrics.add(ScanMetrics.Counter.FILES, files.size());
        return List.copyOf(files);
    }

    private record PlainFile(ObjectStore store, StoredObject object, long rowCount, int rowGroupCount)
            implements FileTask {
        @Override
        public String location() {
            return object.location();
        }

        @Override
        public long length() {
            return object.length();
        }

        @Override
        public Object partition() {
            return List.of();
        }

        @Override
        public ColumnStatistics statistics(Field field) {
            return ColumnStatistics.UNKNOWN;
        }

        @Override
        public ColumnSource source(Field column) {
            return ColumnSource.STORED;
        }

        @Override
        public Deletes deletes() {
            return Deletes.none();
        }

        @Override
        public DataFileReader open() {
            return ParquetFiles.open(store, location());
        }
    }
}
