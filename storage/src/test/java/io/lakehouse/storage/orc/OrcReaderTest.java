package io.lakehouse.storage.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.file.DataFileFixture;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files from the ORC library itself, as Hive and Spark write them. */
class OrcReaderTest {
    private static final int BATCH_ROWS = 1000;

    @TempDir
    Path directory;

    @SuppressWarnings("UnnecessarilyFullyQualified") // Hadoop has a Path of its own.
    private Path write(String type, OrcFile.Version version, int batchCount, Consumer<VectorizedRowBatch> filler)
            throws IOException {
        Path path = directory.resolve("rows.orc");
        Configuration configuration = new Configuration();
        TypeDescription schema = TypeDescription.fromString(type);
        OrcFile.WriterOptions options = OrcFile.writerOptions(configuration)
                .setSchema(schema)
                .version(version)
                .fileSystem(FileSystem.getLocal(configuration).getRaw());
        try (Writer writer = OrcFile.createWriter(new org.apache.hadoop.fs.Path(path.toUri()), options)) {
            for (int i = 0; i < batchCount; i++) {
                VectorizedRowBatch batch = schema.createRowBatch(BATCH_ROWS);
                filler.accept(batch);
                writer.addRowBatch(batch);
                if (i % 5 == 4) {
                    writer.writeIntermediateFooter();
                }
            }
        }
        return path;
    }

    @ParameterizedTest
    @EnumSource(names = {"V_0_11", "V_0_12"})
    void everyKindOfRunInSeveralStripes(OrcFile.Version version) throws IOException {
        Random random = new Random(1);
        List<List<Object>> rows = new ArrayList<>();
        Path path = write("struct<number:bigint,tiny:tinyint,code:char(5)>", version, 18, batch -> {
            int pattern = rows.size() / BATCH_ROWS % 6;
            long number = random.nextInt();
            for (batch.size = 0; batch.size < BATCH_ROWS; batch.size++) {
                number = switch (pattern) {
                    case 0 -> random.nextInt(5) == 0 ? random.nextLong() : number;
                    case 1 -> number - 3;
                    case 2 -> number + random.nextInt(1000);
                    case 3 -> number - random.nextInt(1000);
                    case 4 -> random.nextInt(150) == 0 ? random.nextLong() >>> 20 : random.nextInt(100) - 700;
                    default -> random.nextLong() >> (rows.size() / 300);
                };
                String code = String.valueOf(number % 20);
                ((LongColumnVector) batch.cols[0]).vector[batch.size] = number;
                ((LongColumnVector) batch.cols[1]).vector[batch.size] = (byte) number;
                ((BytesColumnVector) batch.cols[2]).setRef(batch.size, code.getBytes(UTF_8), 0, code.length());
                rows.add(List.of(number, (int) (byte) number, code));
            }
        });

        try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byName())) {
            assertThat(file.rowGroups()).hasSize(4);
            assertThat(DataFileFixture.rows(file, file.schema())).containsExactlyElementsOf(rows);
            DataFileFixture.assertRandomAccess(file, file.schema(), rows, 1);
        }
    }

    @Test
    @SuppressWarnings("JavaUtilDate") // The library takes its timestamps in the legacy classes.
    void timestampsShowWhatTheWritersClockShowed() throws IOException {
        List<String> shown = List.of(
                "2024-07-01 12:00:00.123456", "2024-01-01 12:00:00", "1960-01-01 00:00:00.5", "1000-01-01 03:00:00");
        TimeZone original = TimeZone.getDefault();
        Path path;
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
            path = write(
                    "struct<at:timestamp>",
                    OrcFile.Version.V_0_12,
                    1,
                    batch -> shown.forEach(text ->
                            ((TimestampColumnVector) batch.cols[0]).set(batch.size++, Timestamp.valueOf(text))));
        } finally {
            TimeZone.setDefault(original);
        }

        assertThat(DataFileFixture.read(path).stream()
                        .map(row -> Timestamps.toDateTime(TypeKind.TIMESTAMP, (Long) row.get(0), ZoneOffset.UTC)))
                .containsExactlyElementsOf(shown.stream()
                        .map(text -> LocalDateTime.parse(text.replace(' ', 'T')))
                        .toList());
    }
}
