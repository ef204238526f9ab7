package io.lakehouse.storage.plain;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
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
        List<PlainFile.Footer> footers = new ArrayList<>();
        List<Field> fields = null;
        for (StoredObject object : find(store, patterns)) {
            try (DataFileReader reader = PlainFile.open(store, object.location())) {
                List<Field> own = reader.schema().fields();
                fields = fields == null ? own : unite(fields, own, object.location());
                footers.add(new PlainFile.Footer(
                        object, reader.rowCount(), reader.rowGroups().size()));
            }
        }
        String name = String.join(", ", patterns);
        if (fields == null) {
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "The list of Parquet files is empty");
        }
        Schema schema = new Schema(fields).withFreshIds();
        return new ParquetFiles(
                name,
                schema,
                footers.stream()
                        .map(footer -> new PlainFile(store, schema, footer))
                        .toList());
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
        List<PlainFile> kept = files.stream()
                .filter(file -> StatisticsEvaluator.mightMatch(filter, file::statistics))
                .toList();
        metrics.add(ScanMetrics.Counter.FILES, files.size());
        metrics.add(ScanMetrics.Counter.FILES_SKIPPED, files.size() - kept.size());
        return List.copyOf(kept);
    }
}
