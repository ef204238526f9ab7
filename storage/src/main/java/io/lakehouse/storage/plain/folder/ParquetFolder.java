package io.lakehouse.storage.plain.folder;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.parquet.ParquetReader;
import io.lakehouse.storage.plain.ParquetFiles;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The Parquet files below a directory as one relation, with a column for each partition key in their paths. */
final class ParquetFolder implements Snapshot {
    private final String directory;
    private final Schema schema;
    private final List<PartitionField> partitioning = new ArrayList<>();
    private final List<ScanTask> files = new ArrayList<>();

    /** Reads the footers of the files, of which there must be one. */
    ParquetFolder(ObjectStore store, String directory, List<String> locations) {
        this.directory = directory;
        Snapshot plain = ParquetFiles.snapshot(store, locations);
        Map<String, Map<String, String>> texts = new HashMap<>();
        locations.forEach(location -> texts.put(location, HivePaths.texts(relative(location))));
        List<String> keys = keysOf(locations, texts);

        List<Field> columns =
                new ArrayList<>(withInstants(plain.schema(), store, locations).fields());
        columns.replaceAll(column -> column.withNullable(true));
        int lastId = plain.schema().allFields().size();
        Map<String, Field> partitionColumns = new LinkedHashMap<>();
        for (String key : keys) {
            if (new Schema(columns).indexOf(key) < 0) {
                List<String> values = texts.values().stream()
                        .map(path -> requireNonNull(path.get(key)))
                        .toList();
                columns.add(Field.of(++lastId, key, HivePaths.guessType(values)));
            }
            Field column = columns.get(new Schema(columns).indexOf(key));
            partitionColumns.put(key, column);
            partitioning.add(PartitionField.identity(column.name()));
        }
        schema = new Schema(columns);

        for (ScanTask file : plain.planFiles(Filter.TRUE, new ScanMetrics())) {
            Map<String, String> own = requireNonNull(texts.get(file.location()));
            Map<Integer, ColumnSource> constants = new HashMap<>();
            partitionColumns.forEach((key, column) ->
                    constants.put(column.id(), constant(column, requireNonNull(own.get(key)), file.location())));
            files.add(new PartitionedFile((FileTask) file, constants));
        }
    }

    private String relative(String location) {
        return location.substring(Locations.child(directory, "").length());
    }

    private List<String> keysOf(List<String> locations, Map<String, Map<String, String>> texts) {
        String first = locations.get(0);
        List<String> keys = List.copyOf(requireNonNull(texts.get(first)).keySet());
        for (String location : locations) {
            if (!List.copyOf(requireNonNull(texts.get(location)).keySet()).equals(keys)) {
                throw Adoption.refusal(
                        relative(first) + " and " + relative(location) + " are not partitioned by the same columns");
            }
        }
        return keys;
    }

    /** Spark and Hive store instants as INT96, and Spark reads that type as nothing else. */
    private static Schema withInstants(Schema columns, ObjectStore store, List<String> locations) {
        if (columns.allFields().stream().noneMatch(field -> field.type().kind() == TypeKind.TIMESTAMP)) {
            return columns;
        }
        Set<List<String>> instants = new HashSet<>();
        for (String location : locations) {
            try (DataFileReader file =
                    DataFiles.open(FileFormat.PARQUET, store.open(location), FieldMatching.byName())) {
                instants.addAll(((ParquetReader) file).int96Paths());
            }
        }
        return columns.mapFields(field -> {
            List<String> path =
                    columns.pathTo(field.id()).stream().map(Field::name).toList();
            return instants.contains(path) ? field.withType(DataType.TIMESTAMP_TZ) : field;
        });
    }

    private ColumnSource constant(Field column, String text, String location) {
        if (text.isEmpty()) {
            return new ColumnSource.Constant(null);
        }
        return new ColumnSource.Constant(HivePaths.parse(column.type(), text)
                .orElseThrow(() -> Adoption.refusal("the files store '" + column.name() + "' as " + column.type()
                        + ", which cannot be told from the path " + relative(location))));
    }

    @Override
    public String name() {
        return directory;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<PartitionField> partitioning() {
        return List.copyOf(partitioning);
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        return List.copyOf(files);
    }

    /** Where a file also stores a partition column, its path decides, as it does in Spark and Hive. */
    private record PartitionedFile(FileTask file, Map<Integer, ColumnSource> constants) implements FileTask {
        @Override
        public String location() {
            return file.location();
        }

        @Override
        public long length() {
            return file.length();
        }

        @Override
        public long rowCount() {
            return file.rowCount();
        }

        @Override
        public int rowGroupCount() {
            return file.rowGroupCount();
        }

        @Override
        public Object partition() {
            return constants;
        }

        @Override
        public ColumnStatistics statistics(Field field) {
            return constants.containsKey(field.id()) ? ColumnStatistics.UNKNOWN : file.statistics(field);
        }

        @Override
        public ColumnSource source(Field column) {
            return constants.getOrDefault(column.id(), ColumnSource.STORED);
        }

        @Override
        public Deletes deletes() {
            return Deletes.none();
        }

        @Override
        public DataFileReader open() {
            return file.open();
        }
    }
}
