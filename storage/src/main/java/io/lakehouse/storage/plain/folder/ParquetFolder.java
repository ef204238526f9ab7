package io.lakehouse.storage.plain.folder;

import io.lakehouse.storage.adoption.Adoption;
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
import io.lakehouse.storage.type.TypeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The Parquet files below a directory as a table would have them, partitioned by the keys in their paths. */
final class ParquetFolder implements Snapshot {
    private final Snapshot files;
    private final Schema schema;
    private final List<PartitionField> partitioning;

    /** Reads the footers of the files, of which there must be one. */
    ParquetFolder(ObjectStore store, String directory, List<StoredObject> objects) {
        List<String> keys = partitionKeys(directory, objects);
        files = ParquetFiles.below(store, directory, objects);
        Schema columns = new Schema(withInstants(files.schema(), store, objects).fields().stream()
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
                throw Adoption.Kind.CONVERT.refusal(paths.get(0) + " and " + path + " are not partitioned by the same columns");
            }
        }
        return keys;
    }

    /** Spark and Hive store instants as INT96, and Spark reads that type as nothing else. */
    private static Schema withInstants(Schema columns, ObjectStore store, List<StoredObject> objects) {
        if (columns.allFields().stream().noneMatch(field -> field.type().kind() == TypeKind.TIMESTAMP)) {
            return columns;
        }
        Set<List<String>> instants = new HashSet<>();
        for (StoredObject object : objects) {
            try (DataFileReader file =
                    DataFiles.open(FileFormat.PARQUET, store.open(object.location()), FieldMatching.byName())) {
                instants.addAll(((ParquetReader) file).int96Paths());
            }
        }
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
