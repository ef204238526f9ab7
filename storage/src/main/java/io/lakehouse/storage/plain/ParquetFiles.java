package io.lakehouse.storage.plain;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.io.Locations;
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
import java.util.stream.IntStream;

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

    /** The files that match now, with a column for each {@code key=value} folder of their whole paths. */
    public static Snapshot snapshot(ObjectStore store, List<String> patterns) {
        List<StoredObject> files = PlainFormat.PARQUET.find(store, patterns);
        return open(String.join(", ", patterns), store, files, PathColumns.inferred(), /* unionByName= */ true);
    }

    /** Some files below a directory, at least one. Only the folders below it give columns. */
    public static Snapshot below(ObjectStore store, String directory, List<StoredObject> files) {
        PathColumns paths = PathColumns.inferredBelow(Locations.child(directory, ""));
        return open(directory, store, files, paths, /* unionByName= */ true);
    }

    /** The names in the {@code key=value} folders of a path, in order. */
    public static List<String> partitionKeys(String path) {
        return List.copyOf(PathColumns.inferred().partitionOf(path).keySet());
    }

    /** Reads the footers. There is at least one file. */
    static Snapshot open(
            String name, ObjectStore store, List<StoredObject> objects, PathColumns paths, boolean unionByName) {
        List<PlainFile.Footer> footers = new ArrayList<>();
        List<List<String>> storedNames = new ArrayList<>();
        List<Field> fields = List.of();
        for (StoredObject object : objects) {
            try (DataFileReader reader = PlainFile.open(store, object)) {
                List<Field> own = reader.schema().fields();
                List<Field> united = footers.isEmpty() ? own : unite(fields, own, object.location());
                if (!unionByName && !footers.isEmpty() && united.size() > Math.min(own.size(), fields.size())) {
                    throw new LakehouseException(
                            ErrorCode.INVALID_ARGUMENT,
                            object.location() + " has other columns than an earlier file, and union_by_name is false");
                }
                fields = united;
                storedNames.add(reader.schema().names());
                footers.add(new PlainFile.Footer(
                        object, reader.rowCount(), reader.rowGroups().size()));
            }
        }
        for (int i = 0; i < objects.size(); i++) {
            paths.requireStored(fields, storedNames.get(i), objects.get(i).location());
        }
        List<PathColumns.Column> extra = paths.besides(fields, objects);
        Schema schema = PathColumns.schema(fields, extra);
        List<PlainFile> files = IntStream.range(0, objects.size())
                .mapToObj(i -> new PlainFile(store, schema, footers.get(i), PathColumns.valuesById(extra, schema, i)))
                .toList();
        return new ParquetFiles(name, schema, files);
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
