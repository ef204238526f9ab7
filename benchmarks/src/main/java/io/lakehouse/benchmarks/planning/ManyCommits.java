package io.lakehouse.benchmarks.planning;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/**
 * The table of {@link ManyFiles} as a Delta log, with ten files in each commit. Delta Kernel writes the checkpoint,
 * which nine commits follow, the most that the default interval leaves. The data files do not exist.
 */
final class ManyCommits {
    private static final int FILES_PER_COMMIT = 10;
    private static final int COMMITS_AFTER_CHECKPOINT = 9;
    private static final long ROWS_PER_FILE = 1_000_000;
    private static final long BYTES_PER_FILE = 16_000_000;
    private static final List<String> COLUMNS = List.of("id", "customer", "amount");

    private ManyCommits() {}

    static void create(Path warehouse, int partitions) throws IOException {
        String location = ManyFiles.location(warehouse);
        Path log = Files.createDirectories(Path.of(location, "_delta_log"));
        int commits = partitions * ManyFiles.FILES_PER_PARTITION / FILES_PER_COMMIT;
        for (int version = 0; version < commits; version++) {
            List<String> actions = new ArrayList<>(version == 0 ? List.of(protocol(), metadata()) : List.of());
            for (int file = 0; file < FILES_PER_COMMIT; file++) {
                actions.add(add((long) version * FILES_PER_COMMIT + file));
            }
            Files.write(log.resolve(String.format(Locale.ROOT, "%020d.json", version)), actions);
        }
        Engine engine = DefaultEngine.create(new Configuration());
        Table.forPath(engine, location).checkpoint(engine, commits - 1L - COMMITS_AFTER_CHECKPOINT);
    }

    private static String protocol() {
        return action("protocol", object().put("minReaderVersion", 1).put("minWriterVersion", 2));
    }

    private static String metadata() {
        ObjectNode schema = object().put("type", "struct");
        schema.withArray("fields").add(column(ManyFiles.PARTITION_COLUMN));
        COLUMNS.forEach(name -> schema.withArray("fields").add(column(name)));
        ObjectNode metadata = object().put("id", UUID.randomUUID().toString()).put("schemaString", schema.toString());
        metadata.putObject("format").put("provider", "parquet").putObject("options");
        metadata.putArray("partitionColumns").add(ManyFiles.PARTITION_COLUMN);
        metadata.putObject("configuration");
        return action("metaData", metadata);
    }

    private static ObjectNode column(String name) {
        return object().put("name", name)
                .put("type", "long")
                .put("nullable", true)
                .set("metadata", object());
    }

    private static String add(long number) {
        String partition = Long.toString(number / ManyFiles.FILES_PER_PARTITION);
        ObjectNode statistics = object().put("numRecords", ROWS_PER_FILE);
        for (String column : COLUMNS) {
            statistics.withObjectProperty("minValues").put(column, number * ROWS_PER_FILE);
            statistics.withObjectProperty("maxValues").put(column, (number + 1) * ROWS_PER_FILE - 1);
            statistics.withObjectProperty("nullCount").put(column, 0);
        }
        ObjectNode add = object().put("path", ManyFiles.PARTITION_COLUMN + "=" + partition + "/" + number + ".parquet")
                .put("size", BYTES_PER_FILE)
                .put("modificationTime", System.currentTimeMillis())
                .put("dataChange", true)
                .put("stats", statistics.toString());
        add.putObject("partitionValues").put(ManyFiles.PARTITION_COLUMN, partition);
        return action("add", add);
    }

    private static String action(String kind, ObjectNode body) {
        return object().set(kind, body).toString();
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
