package io.lakehouse.storage.delta.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.delta.action.LogPaths;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.delta.schema.LogValues;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.write.FileLayout;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Places rows in files, under their physical names and without their partition columns, and describes those files. */
final class DeltaLayout implements FileLayout {
    private static final int MAX_PART_LENGTH = 64;
    private static final int MAX_PATH_LENGTH = 400;

    private final DeltaSnapshot snapshot;
    private final Definition definition;
    private final String directory;

    /** The directory is the table's, or one below it. */
    DeltaLayout(DeltaSnapshot snapshot, String directory) {
        this.snapshot = snapshot;
        this.definition = snapshot.definition();
        this.directory = directory;
    }

    @Override
    public ObjectStore store() {
        return snapshot.table().place().store();
    }

    @Override
    public List<Vector> partitionValues(Batch rows) {
        return definition.partitionColumns().stream()
                .map(column -> rows.column(snapshot.schema().fields().indexOf(column)))
                .toList();
    }

    @Override
    public List<Vector> sortValues(Batch rows) {
        return List.of();
    }

    @Override
    public long targetFileBytes() {
        return definition.get(Property.TARGET_FILE_BYTES);
    }

    @Override
    public List<CarriedColumn> carriedColumns() {
        return definition.tracksRows()
                ? List.of(
                        new CarriedColumn(DeltaSnapshot.ROW_ID, true),
                        new CarriedColumn(DeltaSnapshot.ROW_COMMIT_VERSION, false))
                : List.of();
    }

    @Override
    public DataFileWriter create(List<@Nullable Object> partition, List<Field> carried) {
        List<Field> stored = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        List<Field> columns = snapshot.schema().fields();
        for (int i = 0; i < columns.size() + carried.size(); i++) {
            boolean isVisible = i < columns.size();
            if (!isVisible || !snapshot.isPartitionColumn(columns.get(i))) {
                stored.add(
                        isVisible
                                ? definition.schema().physical(columns.get(i))
                                : storedForm(carried.get(i - columns.size())));
                positions.add(i);
            }
        }
        String name = partitionDirectory(partition) + "part-"
                + snapshot.table().environment().randomUuid() + ".zstd.parquet";
        WriterOptions options =
                definition.schema().isMapped() ? WriterOptions.DEFAULT : WriterOptions.DEFAULT.withoutFieldIds();
        return new Projecting(
                DataFiles.create(store().create(Locations.child(directory, name)), new Schema(stored), options),
                positions);
    }

    private Field storedForm(Field carried) {
        if (carried.equals(DeltaSnapshot.ROW_ID)) {
            return Field.of(definition.get(Property.ROW_ID_COLUMN), carried.type());
        }
        return carried.equals(DeltaSnapshot.ROW_COMMIT_VERSION)
                ? Field.of(definition.get(Property.ROW_VERSION_COLUMN), carried.type())
                : carried;
    }

    /** The members that the actions for data files and for change files have in common. */
    ObjectNode describe(WrittenFile file, List<@Nullable Object> partition) {
        ObjectNode action = Json.object()
                .put("path", LogPaths.relativize(snapshot.table().place().location(), file.location()));
        return action.put("size", file.length()).set("partitionValues", partitionTexts(partition));
    }

    private ObjectNode partitionTexts(List<@Nullable Object> partition) {
        ObjectNode texts = Json.object();
        for (int i = 0; i < partition.size(); i++) {
            Field column = definition.partitionColumns().get(i);
            Object value = partition.get(i);
            texts.put(definition.schema().physicalName(column), value == null ? null : partitionText(column, value));
        }
        return texts;
    }

    private String partitionText(Field column, Object value) {
        String text = LogValues.format(column.type(), value);
        if (!LogValues.isPartitionValue(column.type(), value)) {
            String problem = text.isEmpty()
                    ? "an empty value, which Delta reads back as NULL"
                    : "'" + value + "', which is not UTF-8 text";
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The partition column '" + column.name() + "' of " + snapshot.name() + " cannot hold " + problem);
        }
        return text;
    }

    /** Directories only help people to find files, so long values are cut, and two partitions may share one. */
    private String partitionDirectory(List<@Nullable Object> partition) {
        StringBuilder path = new StringBuilder();
        partitionTexts(partition).forEachEntry((name, value) -> {
            if (path.length() < MAX_PATH_LENGTH) {
                path.append(escape(name))
                        .append('=')
                        .append(escape(value.asText("__HIVE_DEFAULT_PARTITION__")))
                        .append('/');
            }
        });
        return path.toString();
    }

    /** Windows allows no star in a name and no dot at its end. */
    private static String escape(String text) {
        String escaped = URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
        if (escaped.length() > MAX_PART_LENGTH) {
            escaped = escaped.substring(0, MAX_PART_LENGTH).replaceFirst("%.?$", "");
        }
        return escaped.replaceFirst("\\.$", "%2E");
    }

    private record Projecting(DataFileWriter writer, List<Integer> positions) implements DataFileWriter {
        @Override
        public void write(Batch batch) {
            writer.write(batch.project(positions));
        }

        @Override
        public long bufferedBytes() {
            return writer.bufferedBytes();
        }

        @Override
        public void flush() {
            writer.flush();
        }

        @Override
        public long estimatedLength() {
            return writer.estimatedLength();
        }

        @Override
        public WrittenFile finish(Map<String, String> metadata) {
            return writer.finish(metadata);
        }

        @Override
        public void close() {
            writer.close();
        }
    }
}
