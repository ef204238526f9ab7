package io.lakehouse.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.file.DataFileFixture;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.DuckDb;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.WriterOptions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files go from DuckDB through our reader and our writer and back, and DuckDB compares the two ends. */
class DuckDbFilesTest {
    private static final String ROWS = """
            SELECT i % 3 = 0 AS flag, (i % 200 - 100)::TINYINT AS tiny, (i % 256)::UTINYINT AS u8, (65535 - i)::USMALLINT AS u16,
                (4294967295 - i)::UINTEGER AS u32, hash(i) AS u64, nullif(i // 100, 7)::INTEGER AS runs, (hash(i) % 700)::BIGINT AS codes,
                (hash(i) >> 1)::BIGINT * (i % 3 - 1) AS wide, (i / 7)::REAL AS single, CASE WHEN i % 9 > 0 THEN i / 7 END AS twice,
                (i / -8)::DECIMAL(8, 3) AS d8, (i * 1e9 / 8)::DECIMAL(18, 3) AS d18, (hash(i)::HUGEINT * -99999)::DECIMAL(38, 4) AS d38,
                CASE WHEN i % 5 > 0 THEN 'name ' || i % 40 END AS name, md5(i::VARCHAR) AS text, md5(i::VARCHAR)::UUID AS id,
                DATE '1500-01-01' + i::INTEGER * 31 AS day, TIME '01:02:03.456789' + to_seconds(i) AS clock,
                make_timestamp((i - 99) * 1000000007)::TIMESTAMP_MS AS millis, make_timestamp_ns(i * 1000000007) AS nanos,
                CASE WHEN i % 7 > 0 THEN [{'a': nullif(i % 4, 1), 'b': range(i % 3)}, NULL] END AS list,
                MAP {i: 'x', -1: NULL} AS entries
            FROM range(5000) t(i)""";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"V1, snappy", "V2, zstd", "V2, gzip", "V1, lz4_raw", "V1, brotli"})
    void rowsSurviveTheRoundTrip(String version, String codec) throws SQLException {
        Path theirs = directory.resolve("theirs.parquet");
        Path ours = directory.resolve("ours.parquet");
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.execute("COPY (%s) TO %s (PARQUET_VERSION %s, COMPRESSION %s, ROW_GROUP_SIZE 4096)"
                    .formatted(ROWS, DuckDb.quote(theirs), version, codec));
            try (DataFileReader file = DataFileFixture.open(theirs, FieldMatching.byName())) {
                List<List<Object>> rows = DataFileFixture.rows(file, file.schema());
                DataFileFixture.assertRandomAccess(file, file.schema(), rows, 1);
                DataFileFixture.write(ours, file.schema(), rows, WriterOptions.DEFAULT.withPageSize(1000, 1 << 20));
            }

            assertThat(duckDb.column("SELECT count(*) FROM " + DuckDb.quote(ours)))
                    .containsExactly("5000");
            assertThat(duckDb.column("FROM %s EXCEPT ALL FROM %s".formatted(DuckDb.quote(theirs), DuckDb.quote(ours))))
                    .isEmpty();
        }
    }
}
