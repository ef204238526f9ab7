package io.lakehouse.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.file.DataFileFixture;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.RandomValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetRoundTripTest {
    private static final Schema ALL_TYPES = DataFileFixture.schemaOf(RandomValues.allTypes());

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource(Compression.class)
    void everyTypeSurvivesEveryCodec(Compression compression) {
        Path path = directory.resolve("all.parquet");
        List<List<Object>> rows =
                DataFileFixture.randomRows(ALL_TYPES, 500, compression.name().hashCode());
        DataFileFixture.write(
                path, ALL_TYPES, rows, WriterOptions.DEFAULT.withCompression(compression, OptionalInt.empty()));

        assertThat(DataFileFixture.read(path, ALL_TYPES)).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void skipsAndSelectionsAgreeWithTheRowsWritten(int seed) {
        Random random = new Random(seed);
        Schema schema = new Schema(ALL_TYPES.fields().stream()
                .map(field -> field.withNullable(field.type().kind() == TypeKind.NULL || random.nextInt(3) > 0))
                .toList());
        List<List<Object>> distinct = DataFileFixture.randomRows(schema, seed % 2 == 0 ? 40 : 2000, seed);
        List<List<Object>> rows = new ArrayList<>();
        while (rows.size() < 3000) {
            int repeats = random.nextInt(60) == 0 ? random.nextInt(150) : 1;
            rows.addAll(Collections.nCopies(repeats, distinct.get(random.nextInt(distinct.size()))));
        }
        Path path = directory.resolve("pages.parquet");
        DataFileFixture.write(
                path,
                schema,
                rows,
                WriterOptions.DEFAULT.withRowGroupSize(1300, 1 << 30).withPageSize(20 + random.nextInt(200), 2000));

        try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byId())) {
            assertThat(file.rowGroups()).hasSize(3);
            assertThat(DataFileFixture.rows(file, schema)).isEqualTo(rows);
            DataFileFixture.assertRandomAccess(file, schema, rows, seed);
        }
    }

    @Test
    void aFileMayHaveNoRows() {
        Path path = directory.resolve("empty.parquet");
        WrittenFile written = DataFileFixture.write(path, ALL_TYPES, List.of(), WriterOptions.DEFAULT);

        assertThat(written.rowCount()).isZero();
        assertThat(DataFileFixture.read(path, ALL_TYPES)).isEmpty();
    }
}
