package io.lakehouse.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.file.DataFileFixture;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.DuckDb;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.RandomValues;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetWriterTest {
    @TempDir
    Path directory;

    private ColumnStatistics statisticsOf(DataType type, Object... values) {
        List<List<Object>> rows =
                Arrays.stream(values).map(Collections::singletonList).toList();
        Path path = directory.resolve(UUID.randomUUID() + ".parquet");
        return DataFileFixture.write(
                        path,
                        DataFileFixture.schemaOf(List.of(type)),
                        rows,
                        WriterOptions.DEFAULT.withRowGroupSize(2, 1 << 30))
                .statistics()
                .get(1);
    }

    @Test
    void boundsLeaveOutNaNAndCoverBothZeros() {
        assertThat(statisticsOf(DataType.REAL, Double.NaN, Double.NaN, null, -2.5, -0.0))
                .isEqualTo(new ColumnStatistics(-2.5, 0.0, true, 5, 1, 2));
        assertThat(statisticsOf(DataType.DOUBLE, 0.0, 1.0).lower()).isEqualTo(-0.0);
    }

    @Test
    void boundsFollowTheOrderOfTheirType() {
        assertThat(statisticsOf(DataType.VARCHAR, "😀", "\uFFFC", "a"))
                .isEqualTo(new ColumnStatistics("a", "😀", true, 3, 0, 0));
        assertThat(statisticsOf(DataType.decimal(30, 0), BigDecimal.ONE, BigDecimal.valueOf(-1)))
                .isEqualTo(new ColumnStatistics(BigDecimal.valueOf(-1), BigDecimal.ONE, true, 2, 0, 0));
    }

    @Test
    void shortenedBoundsStillBound() {
        String top = Character.toString(Character.MAX_CODE_POINT);
        for (String text : List.of(
                "a".repeat(100), "a" + "é".repeat(50), "\uD7FF".repeat(30), "a" + top.repeat(20), top.repeat(20))) {
            ColumnStatistics statistics = statisticsOf(DataType.VARCHAR, text);
            assertThat(Values.compare(statistics.lower(), text)).isNegative();
            assertThat(Values.compare(statistics.upper(), text)).isNotNegative();
            assertThat(statistics.exact()).isFalse();
        }
        byte[] ones = new byte[100];
        Arrays.fill(ones, 1, ones.length, (byte) -1);
        assertThat(statisticsOf(DataType.VARBINARY, new Bytes(ones)).upper()).isEqualTo(new Bytes(new byte[] {1}));
    }

    @Test
    void threadsShareOneFile() throws Exception {
        Schema schema = DataFileFixture.schemaOf(List.of(DataType.INTEGER));
        Path path = directory.resolve("shared.parquet");
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (DataFileWriter writer =
                DataFileFixture.create(path, schema, WriterOptions.DEFAULT.withRowGroupSize(1000, 1 << 30))) {
            List<Future<?>> writes = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                Batch batch = Batch.of(new IntVector(DataType.INTEGER, 300, Rows.range(300 * i, 300), null));
                writes.add(threads.submit(() -> writer.write(batch)));
            }
            for (Future<?> write : writes) {
                write.get();
            }
            assertThat(writer.finish().splitOffsets()).hasSize(30).isSorted();
            assertThat(writer.bufferedBytes()).isZero();
        } finally {
            threads.shutdown();
        }
        assertThat(DataFileFixture.read(path).stream()
                        .mapToInt(row -> (Integer) row.get(0))
                        .sorted()
                        .toArray())
                .isEqualTo(Rows.range(0, 30_000));
    }

    @Test
    void encodedVectorsAreWrittenAsTheirValues() {
        Schema schema = DataFileFixture.schemaOf(RandomValues.allTypes());
        Batch entries = Batch.ofRows(schema.types(), DataFileFixture.randomRows(schema, 30, 1));
        int[] codes = new Random(1).ints(2000, 0, entries.size()).toArray();
        List<Batch> batches = List.of(
                new Batch(
                        entries.columns().stream()
                                .<Vector>map(column -> DictionaryVector.of(codes.length, codes, column, null))
                                .toList(),
                        codes.length),
                new Batch(
                        entries.columns().stream()
                                .<Vector>map(column -> new ConstantVector(column.slice(3, 1), 1500))
                                .toList(),
                        1500),
                entries);
        Path path = directory.resolve("encoded.parquet");
        try (DataFileWriter writer = DataFileFixture.create(path, schema, WriterOptions.DEFAULT)) {
            batches.forEach(writer::write);
            writer.finish();
        }

        assertThat(DataFileFixture.read(path, schema))
                .isEqualTo(batches.stream()
                        .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(batch::row))
                        .toList());
    }

    @Test
    void aRefusedRowGroupLeavesNoFile() {
        Schema schema = DataFileFixture.schemaOf(List.of(
                DataType.array(Field.of("element", DataType.fixedBinary(2)).required())));
        Path path = directory.resolve("refused.parquet");
        try (DataFileWriter writer =
                DataFileFixture.create(path, schema, WriterOptions.DEFAULT.withRowGroupSize(1, 1))) {
            assertThatThrownBy(() -> writer.write(
                            Batch.ofRows(schema.types(), List.of(List.of(Collections.singletonList(null))))))
                    .hasMessageContainingAll("c0", "NOT NULL");
            assertThatThrownBy(() -> writer.write(
                            Batch.ofRows(schema.types(), List.of(List.of(List.of(new Bytes(new byte[3])))))))
                    .hasMessageContaining("exactly 2 bytes");
            assertThatThrownBy(writer::finish).hasMessageContaining("were not written");
        }
        assertThat(path).doesNotExist();
    }

    @Test
    void aReplacedFileNeverGetsItsPredecessorsFooter() throws IOException {
        Schema schema = DataFileFixture.schemaOf(List.of(DataType.INTEGER));
        Path path = directory.resolve("replaced.parquet");
        for (String version : List.of("one", "two")) {
            Files.deleteIfExists(path);
            DataFileFixture.write(
                    path, schema, List.of(List.of(1)), WriterOptions.DEFAULT.withMetadata(Map.of("version", version)));
            try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byId())) {
                assertThat(file.metadata()).isEqualTo(Map.of("version", version));
            }
        }
    }

    @Test
    void aFileWithoutIdsNeedsANameMapping() {
        Schema schema = DataFileFixture.schemaOf(List.of(DataType.INTEGER));
        Path path = directory.resolve("names.parquet");
        DataFileFixture.write(path, schema, List.of(List.of(7)), WriterOptions.DEFAULT.withoutFieldIds());

        assertThatThrownBy(() -> DataFileFixture.read(path, schema))
                .hasMessageContainingAll(path.toString(), "name mapping");
        try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byId(Map.of(5, List.of("other", "c0"))))) {
            Schema renamed = Schema.of(Field.of(5, "renamed", DataType.INTEGER), Field.of(6, "c0", DataType.INTEGER));
            assertThat(DataFileFixture.rows(file, renamed)).containsExactly(Arrays.asList(7, null));
        }
    }

    @Test
    void spatialColumnsAreAnnotatedAndHaveNoBounds() throws SQLException {
        Schema schema = DataFileFixture.schemaOf(List.of(DataType.VARBINARY, DataType.VARBINARY));
        Bytes origin = new Bytes(Arrays.copyOf(new byte[] {1, 1}, 21));
        Path path = directory.resolve("spatial.parquet");
        WriterOptions options =
                WriterOptions.DEFAULT.withSpatialTypes(Map.of(1, "geometry", 2, "geography(srid:4269, karney)"));
        WrittenFile written = DataFileFixture.write(path, schema, List.of(List.of(origin, origin)), options);

        assertThat(written.statistics().get(1).lower()).isNull();
        assertThat(DataFileFixture.read(path, schema)).containsExactly(List.of(origin, origin));
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.column("SELECT c0::VARCHAR FROM " + DuckDb.quote(path)))
                    .containsExactly("POINT (0 0)");
            assertThat(duckDb.column(
                            "SELECT logical_type FROM parquet_schema(" + DuckDb.quote(path) + ") WHERE name = 'c1'"))
                    .singleElement()
                    .asString()
                    .contains("srid:4269", "KARNEY");
        }
    }
}
