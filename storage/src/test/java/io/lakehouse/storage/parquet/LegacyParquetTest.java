package io.lakehouse.storage.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.file.DataFileFixture;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.Timestamps;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layouts, types and encodings that only parquet-java's low-level writer produces. */
class LegacyParquetTest {
    private static final int JULIAN_DAY_OF_EPOCH = 2_440_588;

    @TempDir
    Path directory;

    private Path write(
            String fields,
            UnaryOperator<ExampleParquetWriter.Builder> options,
            int rowCount,
            BiConsumer<Group, Integer> filler)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        Path path = directory.resolve(UUID.randomUUID() + ".parquet");
        try (ParquetWriter<Group> writer = options.apply(
                        ExampleParquetWriter.builder(new LocalOutputFile(path)).withType(schema))
                .build()) {
            for (int i = 0; i < rowCount; i++) {
                Group row = new SimpleGroup(schema);
                filler.accept(row, i);
                writer.write(row);
            }
        }
        return path;
    }

    @Test
    void legacyListsAndMaps() throws IOException {
        String fields = """
                repeated int32 bare;
                optional group two (LIST) { repeated int32 element; }
                optional group avro (LIST) { repeated group array { required int32 a; } }
                optional group thrift (LIST) { repeated group thrift_tuple { required int32 a; } }
                optional group hive (LIST) { repeated group bag { optional int32 array_element; } }
                optional group pairs (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } }""";
        Path path = write(fields, options -> options, 2, (row, i) -> {
            if (i == 0) {
                row.append("bare", 1).append("bare", 2);
                row.addGroup("two").append("element", 3);
                row.addGroup("avro").addGroup("array").append("a", 4);
                row.addGroup("thrift").addGroup("thrift_tuple").append("a", 5);
                row.addGroup("hive").addGroup("bag").append("array_element", 6);
                row.addGroup("pairs").addGroup("map").append("k", 7);
            }
        });

        assertThat(DataFileFixture.read(path))
                .hasToString("[[[1, 2], [3], [[4]], [[5]], [6], [[7, null]]], [[], null, null, null, null, null]]");
    }

    @Test
    void rareTypes() throws IOException {
        String fields = """
                required int96 old; required int32 millis (TIME(MILLIS, true)); required int64 nanos (TIME(NANOS, false));
                required binary number (DECIMAL(9, 2)); required fixed_len_byte_array(20) padded (DECIMAL(30, 0));
                required fixed_len_byte_array(2) half (FLOAT16); required fixed_len_byte_array(2) tiny (FLOAT16);""";
        byte[] minusOne = new byte[20];
        Arrays.fill(minusOne, (byte) -1);
        Path path = write(
                fields,
                options -> options,
                1,
                (row, i) -> row.append("old", new NanoTime(JULIAN_DAY_OF_EPOCH - 1, 1999))
                        .append("millis", 5)
                        .append("nanos", 7999L)
                        .append(
                                "number",
                                Binary.fromConstantByteArray(
                                        BigInteger.valueOf(-12345).toByteArray()))
                        .append("padded", Binary.fromConstantByteArray(minusOne))
                        .append("half", Binary.fromConstantByteArray(new byte[] {0, (byte) 0xC1}))
                        .append("tiny", Binary.fromConstantByteArray(new byte[] {1, 0})));

        assertThat(DataFileFixture.read(path))
                .containsExactly(List.of(
                        1 - Timestamps.MICROS_PER_DAY,
                        5000L,
                        7L,
                        new BigDecimal("-123.45"),
                        BigDecimal.valueOf(-1),
                        -2.5,
                        0x1p-24));
    }

    @Test
    void sparksLegacyCalendarKeepsTheDatesThatSparkShowed() throws IOException {
        // The Julian 1 January 1000 is the Gregorian 6 January.
        int stored = (int) LocalDate.of(1000, 1, 6).toEpochDay();
        int shown = (int) LocalDate.of(1000, 1, 1).toEpochDay();
        Map<Map<String, String>, Integer> dayByMetadata = Map.of(
                Map.of("org.apache.spark.version", "2.4.8"), shown,
                Map.of(
                                "org.apache.spark.version",
                                "3.5.0",
                                "org.apache.spark.legacyDateTime",
                                "",
                                "org.apache.spark.legacyINT96",
                                ""),
                        shown,
                Map.of("org.apache.spark.version", "3.5.0"), stored);
        for (var expected : dayByMetadata.entrySet()) {
            Path path = write(
                    "required int32 day (DATE); required int96 old; required int64 instant (TIMESTAMP(MICROS, true));",
                    options -> options.withExtraMetaData(expected.getKey()),
                    1,
                    (row, i) -> row.append("day", stored)
                            .append("old", new NanoTime(JULIAN_DAY_OF_EPOCH + stored, 0))
                            .append("instant", stored * Timestamps.MICROS_PER_DAY));

            long micros = expected.getValue() * Timestamps.MICROS_PER_DAY;
            assertThat(DataFileFixture.read(path)).containsExactly(List.of(expected.getValue(), micros, micros));
        }
    }

    @ParameterizedTest
    @CsvSource({"PARQUET_1_0, true", "PARQUET_2_0, false", "PARQUET_2_0, true"})
    void everyEncodingSkipsAndSelects(WriterVersion version, boolean dictionary) throws IOException {
        Random random = new Random(1);
        List<List<Object>> rows = new ArrayList<>();
        String fields = """
                optional int64 big; required int32 small; required binary text (STRING); required boolean flag;
                required double split; required fixed_len_byte_array(4) code; repeated int32 list;""";
        Path path = write(
                fields,
                options -> options.withWriterVersion(version)
                        .withDictionaryEncoding(dictionary)
                        .withDictionaryPageSize(4000)
                        .withByteStreamSplitEncoding(true)
                        .withPageRowCountLimit(700),
                5000,
                (row, i) -> {
                    Long big = i % 11 == 0 ? null : random.nextLong() >> (i / 80);
                    int small = i < 2000 ? i % 50 : random.nextInt();
                    String code = String.valueOf(1000 + i / 3);
                    List<Integer> list =
                            random.ints(random.nextInt(5), 0, 9).boxed().toList();
                    if (big != null) {
                        row.append("big", big);
                    }
                    row.append("small", small)
                            .append("text", "text " + small)
                            .append("flag", i % 90 < 40)
                            .append("split", i / 3.0)
                            .append("code", code);
                    list.forEach(element -> row.append("list", element));
                    rows.add(Arrays.asList(
                            big, small, "text " + small, i % 90 < 40, i / 3.0, new Bytes(code.getBytes(UTF_8)), list));
                });

        try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byName())) {
            assertThat(DataFileFixture.rows(file, file.schema())).containsExactlyElementsOf(rows);
            for (int seed = 0; seed < 6; seed++) {
                DataFileFixture.assertRandomAccess(file, file.schema(), rows, seed);
            }
        }
    }
}
