package io.lakehouse.storage.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.variant.VariantBuilder;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.iceberg.expressions.Expressions;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data files of every format, exchanged with Apache Iceberg's readers and writers. */
class IcebergFilesTest {
    private static final Schema SCHEMA = IcebergJudge.allTypes();

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "parquet, zstd",
        "parquet, gzip",
        "parquet, snappy",
        "parquet, uncompressed",
        "avro, gzip",
        "avro, snappy",
        "avro, zstd",
        "avro, uncompressed",
        "orc, zlib",
        "orc, snappy",
        "orc, zstd",
        "orc, lz4",
        "orc, lzo",
        "orc, none"
    })
    void weReadWhatIcebergWrites(String format, String codec) throws IOException {
        Path path = directory.resolve("theirs." + format);
        List<List<Object>> rows = DataFileFixture.randomRows(SCHEMA, 1200, codec.hashCode());
        new IcebergJudge(SCHEMA)
                .write(
                        path,
                        rows,
                        Map.of(
                                "write." + format + ".compression-codec",
                                codec,
                                "write.parquet.page-row-limit",
                                "150",
                                "write.parquet.dict-size-bytes",
                                "2000",
                                "orc.compress.size",
                                "1024"));

        try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byId())) {
            assertThat(file.schema()).isEqualTo(SCHEMA);
            assertThat(DataFileFixture.rows(file, SCHEMA)).containsExactlyElementsOf(rows);
            DataFileFixture.assertRandomAccess(file, SCHEMA, rows, codec.hashCode());
        }
    }

    @ParameterizedTest
    @EnumSource(
            value = Compression.class,
            names = {"ZSTD", "SNAPPY", "GZIP", "LZ4"})
    void icebergReadsWhatWeWrite(Compression compression) throws IOException {
        Path path = directory.resolve("ours.parquet");
        List<List<Object>> rows = new ArrayList<>(DataFileFixture.randomRows(SCHEMA, 500, 1));
        Collections.nCopies(50, DataFileFixture.randomRows(SCHEMA, 10, 2)).forEach(rows::addAll);
        DataFileFixture.write(
                path,
                SCHEMA,
                rows,
                WriterOptions.DEFAULT
                        .withRowGroupSize(500, 1 << 30)
                        .withPageSize(90, 1 << 20)
                        .withCompression(compression, OptionalInt.of(5)));

        assertThat(new IcebergJudge(SCHEMA).readParquet(path, Expressions.alwaysTrue()))
                .containsExactlyElementsOf(rows);
    }

    @Test
    void icebergPrunesByOurBloomFiltersWithoutLosingRows() throws IOException {
        Schema schema = DataFileFixture.schemaOf(List.of(DataType.BIGINT, DataType.VARCHAR));
        List<List<Object>> rows = LongStream.range(0, 500)
                .mapToObj(i -> List.<Object>of(2 * i, "x".repeat((int) i % 70) + i))
                .toList();
        Path path = directory.resolve("bloom.parquet");
        DataFileFixture.write(path, schema, rows, WriterOptions.DEFAULT.withBloomFilters(Set.of(1, 2)));
        IcebergJudge judge = new IcebergJudge(schema);

        assertThat(judge.readParquet(path, Expressions.equal("c0", 333L))).isEmpty();
        assertThat(judge.readParquet(path, Expressions.equal("c1", "xx1"))).isEmpty();
        for (int i = 0; i < 70; i += 9) {
            assertThat(judge.readParquet(
                            path,
                            Expressions.and(
                                    Expressions.equal("c0", rows.get(i).get(0)),
                                    Expressions.equal("c1", rows.get(i).get(1)))))
                    .hasSize(500);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "orc"})
    void fieldsAreFoundByIdPromotedAndDefaulted(String format) throws IOException {
        Field oldMember = Field.of(11, "old", DataType.INTEGER);
        Schema written = Schema.of(
                Field.of(1, "number", DataType.INTEGER),
                Field.of(2, "price", DataType.decimal(9, 2)),
                Field.of(3, "day", DataType.DATE),
                Field.of(4, "structs", DataType.array(Field.of(10, "element", DataType.struct(List.of(oldMember))))),
                Field.of(5, "dropped", DataType.VARCHAR));
        Path path = directory.resolve("old." + format);
        List<Object> structs = Arrays.asList(List.of(7), null);
        new IcebergJudge(written)
                .write(
                        path,
                        List.of(List.of(-1, new BigDecimal("-1.25"), 2, structs, "gone"), Collections.nCopies(5, null)),
                        Map.of());

        Field newMember = Field.of(12, "old", DataType.VARCHAR).withDefaults("default", null);
        Schema wanted = Schema.of(
                Field.of(6, "dropped", DataType.VARCHAR),
                Field.of(4, "structs", DataType.array(Field.of(10, "element", DataType.struct(List.of(newMember))))),
                Field.of(3, "day", DataType.TIMESTAMP),
                Field.of(2, "cost", DataType.decimal(30, 2)),
                Field.of(1, "number", DataType.BIGINT));
        assertThat(DataFileFixture.read(path, wanted))
                .containsExactly(
                        Arrays.asList(
                                null,
                                Arrays.asList(List.of("default"), null),
                                2 * Timestamps.MICROS_PER_DAY,
                                new BigDecimal("-1.25"),
                                -1L),
                        Collections.nCopies(5, null));
        assertThatThrownBy(() -> DataFileFixture.read(path, Schema.of(Field.of(5, "dropped", DataType.BIGINT))))
                .hasMessageContainingAll(path.toString(), "stored as VARCHAR", "BIGINT");
    }

    @Test
    void shreddedVariantsAreRebuilt() throws IOException {
        String shredding = """
                message m { optional group typed_value {
                  required group id { optional binary value; optional int64 typed_value; }
                  required group tags { optional binary value; optional group typed_value (LIST) { repeated group list {
                    required group element { optional binary value; optional binary typed_value (STRING); } } } }
                } }""";
        DataType tags = DataType.array(DataType.VARCHAR);
        List<VariantBuilder> values = List.of(
                new VariantBuilder()
                        .startObject()
                        .key("id")
                        .append(DataType.BIGINT, 1L)
                        .key("tags")
                        .append(tags, Arrays.asList("a", null))
                        .end(),
                new VariantBuilder()
                        .startObject()
                        .key("id")
                        .append(DataType.VARCHAR, "text")
                        .key("other")
                        .append(DataType.DATE, 3)
                        .end(),
                new VariantBuilder()
                        .startObject()
                        .key("id")
                        .appendNull()
                        .key("tags")
                        .append(tags, List.of())
                        .end(),
                new VariantBuilder().startObject().end(),
                new VariantBuilder().append(DataType.DOUBLE, 1.5),
                new VariantBuilder().appendNull());
        List<List<Object>> rows = new ArrayList<>(List.of(Collections.singletonList(null)));
        values.forEach(value -> rows.add(List.of(value.build())));
        Schema schema = DataFileFixture.schemaOf(List.of(DataType.VARIANT));
        Path path = directory.resolve("shredded.parquet");
        new IcebergJudge(schema)
                .writeShredded(
                        path,
                        rows,
                        (id, name) ->
                                MessageTypeParser.parseMessageType(shredding).getType(0));

        assertThat(DataFileFixture.read(path, schema)).containsExactlyElementsOf(rows);
    }
}
