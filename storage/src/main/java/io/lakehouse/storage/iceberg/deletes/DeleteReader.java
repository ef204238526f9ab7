package io.lakehouse.storage.iceberg.deletes;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.bitmap.DeletionVectors;
import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.iceberg.location.FileCache;
import io.lakehouse.storage.iceberg.location.TableFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.metadata.Definitions;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.scan.EqualityDeletes;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads delete files and deletion vectors through the {@link FileCache}. Thread-safe. */
public final class DeleteReader {
    private final TableFiles files;
    private final Definitions definitions;
    private final TableSchema schema;

    /** Equality deletes will compare values as the types that the schema gives them. */
    public DeleteReader(TableFiles files, Definitions definitions, TableSchema schema) {
        this.files = files;
        this.definitions = definitions;
        this.schema = schema;
    }

    /** What a deletion vector or a position delete file deletes, by the path of each data file. */
    public Map<String, PositionSet> positions(ContentFile deletes) {
        return FileCache.get(
                new PositionsKey(files.resolveForCache(deletes.path()), deletes.blob()), () -> loadPositions(deletes));
    }

    private Map<String, PositionSet> loadPositions(ContentFile deletes) {
        ContentFile.Blob blob = deletes.blob();
        if (blob != null) {
            try (InputFile input = files.open(deletes.path(), String.valueOf(deletes.length()))) {
                PositionSet positions =
                        DeletionVectors.read(input, blob.offset(), blob.length(), deletes.recordCount());
                return Map.of(requireNonNull(deletes.referencedDataFile()), positions);
            }
        }
        try (DataFileReader reader = open(deletes)) {
            return PositionDeleteFiles.read(reader);
        } catch (LakehouseException e) {
            throw e.getMessage().contains(files.resolve(deletes.path())) ? e : e.at(files.resolve(deletes.path()));
        }
    }

    /** A filter that passes the rows that an equality delete file leaves. */
    RowFilter equalityFilter(ContentFile deletes) {
        List<List<Field>> paths =
                deletes.equalityIds().stream().map(this::pathToKey).toList();
        EqualityKey key = new EqualityKey(files.resolveForCache(deletes.path()), paths);
        return FileCache.get(key, () -> loadKeys(deletes, paths));
    }

    /** The key field, with the type that it has now or had when it was dropped. */
    Field keyField(int fieldId) {
        List<Field> path = pathToKey(fieldId);
        return path.get(path.size() - 1);
    }

    private List<Field> pathToKey(int fieldId) {
        return definitions
                .schemaWith(fieldId, schema)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.CORRUPT_DATA, "Equality deletes name the field " + fieldId + ", which no schema has"))
                .columns()
                .pathTo(fieldId);
    }

    private EqualityDeletes loadKeys(ContentFile deletes, List<List<Field>> paths) {
        List<Field> columns = paths.stream().map(DeleteReader::prunedToKey).toList();

        try (DataFileReader reader = open(deletes)) {
            if (!paths.stream().allMatch(reader::contains)) {
                throw new LakehouseException(
                        ErrorCode.CORRUPT_DATA, files.resolve(deletes.path()) + " lacks a column that it deletes by");
            }
            try (BatchReader batches = reader.readAll(columns)) {
                return new EqualityDeletes(columns, batches);
            }
        }
    }

    /** The path's column, with nothing in its structs but the way to the key. */
    private static Field prunedToKey(List<Field> path) {
        Field column = path.get(0);
        if (path.size() == 1) {
            return column;
        }
        Field member = prunedToKey(path.subList(1, path.size()));
        return column.withType(DataType.struct(List.of(member)));
    }

    private DataFileReader open(ContentFile deletes) {
        FileFormat format = Damage.locating(files.resolve(deletes.path()), () -> FileFormat.named(deletes.format()));
        return DataFiles.open(
                format, files.open(deletes.path(), String.valueOf(deletes.length())), FieldMatching.byId());
    }

    private record PositionsKey(String location, ContentFile.@Nullable Blob blob)
            implements FileCache.Key<Map<String, PositionSet>> {
        @Override
        public long sizeOf(Map<String, PositionSet> positions) {
            return positions.entrySet().stream()
                    .mapToLong(
                            entry -> entry.getKey().length() + entry.getValue().retainedBytes())
                    .sum();
        }
    }

    private record EqualityKey(String location, List<List<Field>> paths) implements FileCache.Key<EqualityDeletes> {
        @Override
        public long sizeOf(EqualityDeletes keys) {
            return keys.retainedBytes();
        }
    }
}
