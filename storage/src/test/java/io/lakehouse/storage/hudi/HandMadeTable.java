package io.lakehouse.storage.hudi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.avro.AvroRecords;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.hudi.config.SchemaJson;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.log.LogFileWriter;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A merge-on-read table with one file group, put together file by file. Rows are written as "key ts value". */
final class HandMadeTable {
    private static final String SCHEMA = """
            {"type": "record", "name": "r", "fields": [{"name": "id", "type": "string"}, {"name": "ts", "type": "long"},
              {"name": "v", "type": ["null", "string"]}]}""";
    private static final String STORED_SCHEMA = SchemaJson.withMetaColumns(SCHEMA);

    private final ObjectStore store = new LocalObjectStore();
    private final TablePlace place;
    private final boolean legacy;

    HandMadeTable(Path directory, int version, String... settings) {
        place = new TablePlace("t", store, Locations.of(directory));
        legacy = version == 6;
        Map<String, String> properties = new HashMap<>(Map.of(
                TableConfig.NAME,
                "t",
                TableConfig.VERSION,
                String.valueOf(version),
                TableConfig.TYPE,
                TableConfig.MERGE_ON_READ,
                TableConfig.KEY_FIELDS,
                "id",
                TableConfig.PRECOMBINE_FIELD,
                "ts",
                TableConfig.CREATE_SCHEMA,
                SCHEMA,
                TableConfig.PAYLOAD_CLASS,
                TableConfig.EVENT_TIME_PAYLOAD,
                TableConfig.TIME_ZONE,
                "UTC"));
        for (String setting : settings) {
            properties.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        store.replace(at(TableConfig.FILE), new TableConfig(properties).toBytes());
    }

    /** Puts a file on the timeline that names these data files as written. */
    void instant(String fileName, String... written) {
        String stats = Stream.of(written)
                .map(name -> "{\"fileId\": \"g\", \"path\": \"" + name + "\"}")
                .collect(Collectors.joining(","));
        store.replace(
                at((legacy ? ".hoodie/" : ".hoodie/timeline/") + fileName),
                ("{\"partitionToWriteStats\": {\"\": [" + stats + "]}}").getBytes(UTF_8));
    }

    void archive(String time, String completion) {
        Schema schema = new Schema(Stream.of("instantTime", "completionTime", "action")
                .map(name -> Field.of(name, DataType.VARCHAR))
                .toList());
        writeParquet(
                ".hoodie/timeline/history/" + time + "_" + time + "_0.parquet",
                schema,
                Batch.ofRows(schema.types(), List.of(List.of(time, completion, "deltacommit"))));
    }

    String base(String instant, String token, String... rows) {
        String name = "g_" + token + "_" + instant + ".parquet";
        writeParquet(name, AvroRecords.schemaOf(STORED_SCHEMA), batch(rows));
        return name;
    }

    private void writeParquet(String path, Schema schema, Batch rows) {
        try (DataFileWriter file =
                DataFiles.create(store.create(at(path)), schema.withFreshIds(), WriterOptions.DEFAULT)) {
            file.write(rows);
            file.finish();
        }
    }

    /** A log named after one instant with a block of another. A row that is just a key is a delete. */
    String log(String namedAfter, int version, String instant, String... rows) {
        String name = ".g_" + namedAfter + ".log." + version + "_0-0-0";
        try (OutputFile file = store.create(at(name))) {
            LogFileWriter log = new LogFileWriter(file, instant, STORED_SCHEMA);
            for (String row : rows) {
                if (row.contains(" ")) {
                    log.write(batch(row));
                } else {
                    log.delete((BytesVector) Vector.of(DataType.VARCHAR, List.of(row)), "");
                }
            }
            log.flush();
            file.finish();
        }
        return name;
    }

    void cut(String name, int bytes) {
        byte[] content = store.readAll(at(name));
        store.replace(at(name), Arrays.copyOf(content, content.length - bytes));
    }

    private static Batch batch(String... rows) {
        return Batch.ofRows(
                AvroRecords.schemaOf(STORED_SCHEMA).types(),
                Stream.of(rows)
                        .map(row -> row.split(" ", -1))
                        .map(cells ->
                                List.<Object>of("", "", cells[0], "", "", cells[0], Long.valueOf(cells[1]), cells[2]))
                        .toList());
    }

    Table open() {
        return new HudiFormat(Environment.system()).open(place);
    }

    List<String> rows() {
        return rows(open().snapshot());
    }

    static List<String> rows(Snapshot snapshot) {
        List<String> rows = new ArrayList<>();
        try (BatchReader reader = Scan.read(ScanRequest.all(snapshot))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(batch.row(row).stream().map(String::valueOf).collect(Collectors.joining(" ")));
                }
            }
        }
        return rows.stream().sorted().toList();
    }

    private String at(String path) {
        return Locations.child(place.location(), path);
    }
}
