package io.lakehouse.benchmarks.planning;

import static java.util.stream.Collectors.toMap;
import static org.apache.iceberg.Files.localOutput;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;

/** Has iceberg-core write the metadata of a table with one manifest for each partition. The data files do not exist. */
final class ManyFiles {
    static final String TABLE = "many_files";
    static final String PARTITION_COLUMN = "part";
    static final int FILES_PER_PARTITION = 100;

    private static final long ROWS_PER_FILE = 1_000_000;
    private static final long BYTES_PER_COLUMN = 4_000_000;
    private static final Schema SCHEMA = new Schema(
            Types.NestedField.optional(1, PARTITION_COLUMN, Types.LongType.get()),
            Types.NestedField.optional(2, "id", Types.LongType.get()),
            Types.NestedField.optional(3, "customer", Types.LongType.get()),
            Types.NestedField.optional(4, "amount", Types.LongType.get()));

    private ManyFiles() {}

    static String location(Path warehouse) {
        return warehouse.resolve("main").resolve(TABLE).toString();
    }

    static void create(Path warehouse, int manifests) throws IOException {
        PartitionSpec spec =
                PartitionSpec.builderFor(SCHEMA).identity(PARTITION_COLUMN).build();
        Map<String, String> properties = Map.of(TableProperties.FORMAT_VERSION, "2");
        Table table = new HadoopTables().create(SCHEMA, spec, properties, location(warehouse));
        AppendFiles append = table.newFastAppend();
        for (int partition = 0; partition < manifests; partition++) {
            File path = new File(table.location(), "metadata/manifest-" + partition + ".avro");
            ManifestWriter<DataFile> writer = ManifestFiles.write(2, table.spec(), localOutput(path), null);
            try (writer) {
                for (int file = 0; file < FILES_PER_PARTITION; file++) {
                    writer.add(dataFile(table, partition, (long) partition * FILES_PER_PARTITION + file));
                }
            }
            append.appendManifest(writer.toManifestFile());
        }
        append.commit();
    }

    private static DataFile dataFile(Table table, long partition, long number) {
        long firstId = number * ROWS_PER_FILE;
        Metrics metrics = new Metrics(
                ROWS_PER_FILE,
                forEachColumn(BYTES_PER_COLUMN),
                forEachColumn(ROWS_PER_FILE),
                forEachColumn(0),
                null,
                bounds(partition, firstId),
                bounds(partition, firstId + ROWS_PER_FILE - 1));
        return DataFiles.builder(table.spec())
                .withPath(table.location() + "/data/" + number + ".parquet")
                .withPartitionPath(PARTITION_COLUMN + "=" + partition)
                .withFileSizeInBytes(BYTES_PER_COLUMN * SCHEMA.columns().size())
                .withMetrics(metrics)
                .build();
    }

    private static Map<Integer, Long> forEachColumn(long value) {
        return SCHEMA.columns().stream().collect(toMap(Types.NestedField::fieldId, column -> value));
    }

    private static Map<Integer, ByteBuffer> bounds(long partition, long others) {
        return SCHEMA.columns().stream()
                .collect(toMap(
                        Types.NestedField::fieldId,
                        column -> Conversions.toByteBuffer(
                                column.type(), column.name().equals(PARTITION_COLUMN) ? partition : others)));
    }
}
