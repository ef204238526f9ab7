package io.lakehouse.storage.plain.folder;

import static java.util.stream.Collectors.partitioningBy;

import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.parquet.ParquetReader;
import io.lakehouse.storage.plain.ParquetFiles;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.work.WorkContext;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The Parquet files below a directory as a table would have them, partitioned by the keys in their paths. */
final class ParquetFolder implements Snapshot {
    private final Snapshot files;
    private final Schema schema;
    private final List<PartitionField> partitioning;

    private record Footer(String location, List<String> columns, Set<List<String>> int96Paths) {
        /** Reads the file as a table will, which unlike {@code read_parquet} unpacks nothing. */
        static Footer read(ObjectStore store, StoredObject object) {
            try (DataFileReader file = DataFiles.open(
                    FileFormat.PARQUET, store.open(object.location(), object.version()), FieldMatching.byName())) {
                return new Footer(object.location(), file.schema().names(), ((ParquetReader) file).int96Paths());
            } catch (LakehouseException e) {
                if (e.code() != ErrorCode.CORRUPT_DATA) {
                    throw e;
                }
                throw new LakehouseException(
                        e.code(),
                        e.getMessage() + ". Unpack it if it is compressed as a whole; else move it out, or start its"
                                + " name with _",
                        e);
            }
        }
    }

    /** Reads the footers of the files, of which there must be one. */
    ParquetFolder(ObjectStore store, String directory, List<StoredObject> objects) {
        List<String> keys = partitionKeys(directory, objects);
        List<Footer> footers = WorkContext.forCallsTo(store, directory).map(objects, file -> Footer.read(store, file));
        keys.forEach(key -> checkStoredInAllOrNone(key, footers));
        files = ParquetFiles.below(store, directory, objects);
        Schema columns = new Schema(withInstants(files.schema(), footers).fields().stream()
                .map(column -> column.withNullable(true))
                .toList());
        schema = columns;
        partitioning = keys.stream()
                .map(key -> PartitionField.identity(
                        columns.field(columns.indexOf(key)).name()))
                .distinct()
                .toList();
    }

    private static List<String> partitionKeys(String directory, List<StoredObject> objects) {
        List<String> paths = objects.stream()
                .map(file ->
                        file.location().substring(Locations.child(directory, "").length()))
                .toList();
        List<String> keys = ParquetFiles.partitionKeys(paths.get(0));
        for (String path : paths) {
            if (!ParquetFiles.partitionKeys(path).equals(keys)) {
                throw Adoption.Kind.CONVERT.refusal(
                        paths.get(0) + " and " + path + " are not partitioned by the same columns");
            }
        }
        return keys;
    }

    /** The files decide on a column that any of them stores, so the others would lose the value in their path. */
    private static void checkStoredInAllOrNone(String key, List<Footer> footers) {
        Map<Boolean, List<Footer>> byStoring = footers.stream()
                .collect(partitioningBy(footer -> footer.columns().stream().anyMatch(key::equalsIgnoreCase)));
        List<Footer> with = byStoring.getOrDefault(true, List.of());
        List<Footer> without = byStoring.getOrDefault(false, List.of());
        if (!with.isEmpty() && !without.isEmpty()) {
            throw Adoption.refusal(with.get(0).location() + " stores '" + key + "', and "
                    + without.get(0).location() + " has it only in its path. Move the files of one kind out, and"
                    + " INSERT their rows afterwards");
        }
    }

    /** Spark and Hive store instants as INT96, and Spark reads that type as nothing else. */
    private static Schema withInstants(Schema columns, List<Footer> footers) {
        Set<List<String>> instants = new HashSet<>();
        footers.forEach(footer -> instants.addAll(footer.int96Paths()));
        return columns.mapFields(field -> {
            List<String> path =
                    columns.pathTo(field.id()).stream().map(Field::name).toList();
            return instants.contains(path) ? field.withType(DataType.TIMESTAMP_TZ) : field;
        });
    }

    @Override
    public String name() {
        return files.name();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<PartitionField> partitioning() {
        return partitioning;
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        return files.planFiles(filter, metrics);
    }
}
