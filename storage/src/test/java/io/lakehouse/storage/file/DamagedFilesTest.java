package io.lakehouse.storage.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Rows;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to a file's bytes, reading gives rows or an error that names the file. */
class DamagedFilesTest {
    private static final int MUTATIONS = Integer.getInteger("lakehouse.damage.mutations", 120);
    private static final long MAX_ALLOCATED_BYTES = 64 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Schema SCHEMA = IcebergJudge.allTypes();
    private static final String LOCATION = "/warehouse/damaged";

    @TempDir
    Path directory;

    private record InMemory(String location, byte[] content) implements InputFile {
        @Override
        public long length() {
            return content.length;
        }

        @Override
        public void readFully(long position, byte[] buffer, int offset, int length) {
            if (position < 0 || position + length > content.length) {
                throw new LakehouseException(ErrorCode.CORRUPT_DATA, location + " is cut short");
            }
            System.arraycopy(content, (int) position, buffer, offset, length);
        }

        @Override
        public void close() {}
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, uncompressed, v1",
        "parquet, uncompressed, v2",
        "parquet, snappy, v1",
        "avro, uncompressed, v1",
        "avro, zstd, v1",
        "orc, none, v1",
        "orc, zlib, v1"
    })
    void mutationsFailCleanly(String extension, String codec, String pageVersion) throws IOException {
        Path path = directory.resolve("original." + extension);
        List<List<Object>> rows = DataFileFixture.randomRows(SCHEMA, 40, 1);
        new IcebergJudge(SCHEMA)
                .write(
                        path,
                        rows,
                        Map.of(
                                "write." + extension + ".compression-codec",
                                codec,
                                "write.parquet.page-version",
                                pageVersion));
        byte[] original = Files.readAllBytes(path);
        Random random = new Random(codec.hashCode());

        assertTimeoutPreemptively(
                Duration.ofMinutes(1).plusMillis(100L * MUTATIONS), () -> readMutations(path, original, random));
    }

    private static void readMutations(Path path, byte[] original, Random random) {
        int refused = 0;
        for (int i = 0; i < MUTATIONS; i++) {
            long allocated = THREADS.getCurrentThreadAllocatedBytes();
            try {
                read(DataFileFixture.formatOf(path), mutate(original, random));
            } catch (LakehouseException e) {
                assertThat(e.code()).isNotEqualTo(ErrorCode.INTERNAL);
                assertThat(e).hasMessageContaining(LOCATION);
                refused++;
            }
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - allocated)
                    .as("bytes allocated for mutation %d", i)
                    .isLessThan(MAX_ALLOCATED_BYTES);
        }
        assertThat(refused).isPositive();
    }

    @Test
    void checksumsKeepDamagedPagesFromGivingWrongRows() throws IOException {
        Path path = directory.resolve("ours.parquet");
        List<List<Object>> rows =
                LongStream.range(0, 500).mapToObj(List::<Object>of).toList();
        Schema schema = DataFileFixture.schemaOf(List.of(DataType.BIGINT));
        DataFileFixture.write(
                path,
                schema,
                rows,
                WriterOptions.DEFAULT.withCompression(Compression.UNCOMPRESSED, OptionalInt.empty()));
        byte[] content = Files.readAllBytes(path);
        content[2000] ^= 1;
        Files.write(path, content);

        assertThatThrownBy(() -> DataFileFixture.read(path, schema))
                .isInstanceOfSatisfying(
                        LakehouseException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CORRUPT_DATA))
                .hasMessageContainingAll(path.toString(), "c0", "checksum");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "orc"})
    void aShortenedFileIsNeverTakenForAWholeOne(String extension) throws IOException {
        Path path = directory.resolve("original." + extension);
        new IcebergJudge(SCHEMA).write(path, DataFileFixture.randomRows(SCHEMA, 40, 1), Map.of());
        byte[] original = Files.readAllBytes(path);

        for (int length : new int[] {0, 3, 11, original.length / 2, original.length - 16, original.length - 1}) {
            assertThatThrownBy(() -> read(DataFileFixture.formatOf(path), Arrays.copyOf(original, length)))
                    .isInstanceOfSatisfying(
                            LakehouseException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CORRUPT_DATA))
                    .hasMessageContaining(LOCATION);
        }
    }

    private static byte[] mutate(byte[] original, Random random) {
        byte[] content = original.clone();
        int position = random.nextInt(content.length);
        switch (random.nextInt(3)) {
            case 0 -> content[position] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            case 1 -> content[position] = (byte) random.nextInt();
            default ->
                Arrays.fill(content, position, Math.min(content.length, position + random.nextInt(1, 6)), (byte)
                        -random.nextInt(2));
        }
        return content;
    }

    private static void read(FileFormat format, byte[] content) {
        try (DataFileReader file = DataFiles.open(format, new InMemory(LOCATION, content), FieldMatching.byId())) {
            file.schema();
            Filter anyNull =
                    Filter.or(SCHEMA.fields().stream().map(Filter.IsNull::new).toList());
            for (RowGroup rowGroup : file.rowGroups()) {
                file.prune(rowGroup, SCHEMA, anyNull);
                int rest = Math.min(rowGroup.rowCount() - 1, Batch.TARGET_SIZE);
                try (RowGroupReader reader = file.read(
                        rowGroup,
                        SCHEMA.fields(),
                        new RowRanges.Builder().add(1, rest + 1).build())) {
                    for (int i = 0; i < SCHEMA.size(); i++) {
                        reader.column(i).skip(1);
                        assertThat(reader.column(i)
                                        .readSelected(rest, Rows.range(0, rest), rest - rest / 8)
                                        .toList())
                                .hasSize(rest - rest / 8);
                    }
                }
            }
        }
    }

    @Test
    void aSkippedPageIsNotLookedAt() throws IOException {
        Path path = directory.resolve("ours.parquet");
        Schema schema = DataFileFixture.schemaOf(List.of(DataType.BIGINT));
        WriterOptions options = WriterOptions.DEFAULT
                .withCompression(Compression.UNCOMPRESSED, OptionalInt.empty())
                .withPageSize(100, 1 << 20);
        DataFileFixture.write(
                path,
                schema,
                LongStream.range(0, 500).mapToObj(List::<Object>of).toList(),
                options);
        byte[] content = Files.readAllBytes(path);
        content[2000] ^= 1;
        Files.write(path, content);

        try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byId())) {
            for (RowRanges rows : List.of(
                    RowRanges.all(500),
                    new RowRanges.Builder().add(5, 6).add(400, 500).build())) {
                try (RowGroupReader reader = file.read(file.rowGroups().get(0), schema.fields(), rows)) {
                    assertThat(reader.column(0)
                                    .readSelected(500, new int[] {5, 450}, 2)
                                    .toList())
                            .containsExactly(5L, 450L);
                }
            }
        }
    }
}
