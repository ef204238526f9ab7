package io.lakehouse.storage.iceberg.deletes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.FileMetrics;
import io.lakehouse.storage.iceberg.manifest.MetricMap;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/** Files that list deleted rows by the path of their data file and their position in it. */
public final class PositionDeleteFiles {
    private static final Field PATH = ReservedFields.DELETED_FILE_PATH;
    private static final Field POSITION = ReservedFields.DELETED_POSITION;
    private static final Schema SCHEMA = Schema.of(PATH, POSITION);

    /** Ascending positions come out no smaller at zstd's default level, and take half as long again. */
    private static final WriterOptions OPTIONS =
            WriterOptions.DEFAULT.withCompression(Compression.ZSTD, OptionalInt.of(1));

    private PositionDeleteFiles() {}

    /** The deleted positions, by the exact path of each data file. */
    static Map<String, PositionSet> read(DataFileReader file) {
        Map<String, PositionSet> byPath = new HashMap<>();
        try (BatchReader batches = file.readAll(SCHEMA.fields())) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                collect(batch.column(0), (LongVector) batch.column(1).flatten(), byPath);
            }
        }
        return byPath;
    }

    /** Rows are sorted by path, so each run of one path is looked up once. */
    private static void collect(Vector paths, LongVector positions, Map<String, PositionSet> byPath) {
        if (paths.nullCount() + positions.nullCount() > 0) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "a position delete lacks its path or its position");
        }
        Vector comparable = paths instanceof DictionaryVector ? paths : paths.flatten();
        int row = 0;
        while (row < paths.size()) {
            int first = row;
            PositionSet set = byPath.computeIfAbsent(String.valueOf(paths.value(first)), path -> new PositionSet());
            do {
                if (positions.values()[row] < 0) {
                    throw new LakehouseException(ErrorCode.CORRUPT_DATA, "a deleted position is negative");
                }
                row++;
            } while (row < paths.size() && isSame(comparable, first, row));
            set.addAll(positions.values(), first, row);
        }
    }

    private static boolean isSame(Vector paths, int left, int right) {
        if (paths instanceof DictionaryVector encoded) {
            return encoded.codes()[left] == encoded.codes()[right];
        }
        byte[] data = ((BytesVector) paths).data();
        int[] offsets = ((BytesVector) paths).offsets();
        return Arrays.equals(data, offsets[left], offsets[left + 1], data, offsets[right], offsets[right + 1]);
    }

    /** Writes the deletes of at least one data file, all of one partition. */
    public static ContentFile write(
            OutputFiles files, BoundSpec spec, Partition partition, Map<String, PositionSet> positionsByPath) {
        NavigableMap<String, PositionSet> sorted = new TreeMap<>(Values::compareStrings);
        sorted.putAll(positionsByPath);
        OutputFile output = files.createData(spec, partition, "-deletes.parquet");
        try (DataFileWriter writer = DataFiles.create(output, SCHEMA, OPTIONS)) {
            sorted.forEach((path, positions) -> {
                PositionBatches batches = new PositionBatches(path, writer);
                positions.forEach(batches);
                batches.flush();
            });
            WrittenFile written = writer.finish();
            return ContentFile.positionDeletes(
                    written,
                    partition,
                    metrics(written, sorted.firstKey(), sorted.lastKey()),
                    sorted.size() == 1 ? sorted.firstKey() : null);
        }
    }

    /** The paths are kept whole, since older readers tell from equal bounds that one data file is meant. */
    private static FileMetrics metrics(WrittenFile file, String firstPath, String lastPath) {
        return new FileMetrics(
                MetricMap.ofCounts(file.columnSizes()),
                MetricMap.ofCounts(Map.of(PATH.id(), file.rowCount(), POSITION.id(), file.rowCount())),
                MetricMap.ofCounts(Map.of(PATH.id(), 0L, POSITION.id(), 0L)),
                MetricMap.ofCounts(Map.of()),
                MetricMap.ofBounds(Map.of(PATH.id(), firstPath.getBytes(UTF_8))),
                MetricMap.ofBounds(Map.of(PATH.id(), lastPath.getBytes(UTF_8))));
    }

    /** Turns one data file's positions into batches. */
    private static final class PositionBatches implements LongConsumer {
        private final Vector path;
        private final DataFileWriter writer;
        private long[] positions = new long[Batch.TARGET_SIZE];
        private int size;

        PositionBatches(String path, DataFileWriter writer) {
            this.path = Vector.of(PATH.type(), List.of(path));
            this.writer = writer;
        }

        @Override
        public void accept(long position) {
            if (size == positions.length) {
                flush();
                positions = new long[Batch.TARGET_SIZE];
            }
            positions[size++] = position;
        }

        void flush() {
            Vector paths = DictionaryVector.of(size, new int[size], path, null);
            writer.write(Batch.of(paths, new LongVector(POSITION.type(), size, positions, null)));
            size = 0;
        }
    }
}
