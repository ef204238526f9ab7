package io.lakehouse.sqllogic.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lakehouse.sqllogic.TestFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever happens to one file of a table, a query gives rows or an error that names a file, in bounded time and
 * memory. Damage under a checksum never gives other rows.
 */
class DamagedTablesTest {
    private static final int MUTATIONS = Integer.getInteger("lakehouse.damage.mutations", 40);
    private static final int ENOUGH_TO_REACH_ALL = 2000;
    private static final long SEED = Long.getLong("lakehouse.damage.seed", 1);

    private static final String COLUMNS = """
            id, CAST(id % 2 AS INT) AS part, 'name ' || id % 7 AS name, CAST(id AS DECIMAL(24, 2)) AS amount,
            CASE WHEN id % 3 > 0 THEN id / 3e0 END AS ratio, id % 2 = 0 AS even, DATE '2026-01-01' AS day,
            [id, NULL] AS items, map(['k'], [id]) AS pairs, {a: id, b: ['x']} AS nested""";

    @TempDir
    Path warehouse;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            iceberg | true  | 'write.parquet.compression-codec' = 'uncompressed' | Footer PageReader HybridDecoder MetadataReader ManifestLists ManifestReader DeletionVectors VariantCheck
            iceberg | false | 'format-version' = '2', 'write.delete.mode' = 'merge-on-read' | PositionDeleteFiles
            delta   | true  | 'delta.enableDeletionVectors' = 'true', 'delta.columnMapping.mode' = 'name' | Replay DeletionVectors
            delta   | false | 'delta.enableDeletionVectors' = 'true', 'delta.checkpointInterval' = '2' | CheckpointReader
            hudi    | false | 'primaryKey' = 'id', 'type' = 'mor', 'preCombineField' = 'id' | CommitMetadata LogFileReader AvroBlockReader DeleteBlock
            """)
    void ourOwnTables(String format, boolean withVariant, String properties, String parsers) throws Exception {
        String variant = ", parse_json('{\"a\": [1, 2.5, \"x\", {\"b\": null}], \"id\": ' || id || '}') AS document";
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t USING " + format + " PARTITIONED BY (part) TBLPROPERTIES (" + properties
                    + ") AS SELECT " + COLUMNS + (withVariant ? variant : "") + " FROM generate_series(1, 40) g(id)");
            statement.execute("DELETE FROM t WHERE id % 5 = 0");
            statement.execute("UPDATE t SET name = 'new' WHERE id = 2");
            statement.execute("DELETE FROM t WHERE id = 3");
        }
        Set<String> reached = fuzz(
                "SELECT * FROM t",
                "SELECT name FROM t WHERE id > 7 AND part = 1 AND amount < 30",
                "SELECT count(*), max(id) FROM t",
                "SELECT * FROM \"t$files\"",
                "SELECT * FROM \"t$history\"");
        if (MUTATIONS >= ENOUGH_TO_REACH_ALL) {
            assertThat(reached).as("the classes that met damage").contains(parsers.split(" "));
        }
    }

    /** These have encodings that we do not write, bloom filters, and no checksums. */
    @ParameterizedTest
    @ValueSource(strings = {"COMPRESSION uncompressed, PARQUET_VERSION v2", "COMPRESSION snappy"})
    void parquetFromDuckDb(String options) throws Exception {
        Path file = warehouse.resolve("data.parquet");
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", properties);
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (SELECT " + COLUMNS + ", md5(id::text) AS hash FROM generate_series(1, 40) g(id))"
                    + " TO '" + file + "' (" + options + ")");
        }
        String rows = "SELECT * FROM read_parquet('" + file + "')";
        fuzz(rows, rows + " WHERE name = 'name 3' AND id > 7");
    }

    /** Only in a long run. They add ORC and Avro data, equality deletes, old layouts and archived timelines. */
    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta", "hudi", "parquet"})
    void tablesOfOtherSystems(String format) throws Exception {
        int mutations = Integer.getInteger("lakehouse.damage.corpus", 0);
        assumeTrue(mutations > 0);
        TestFiles.unpack(TestFiles.external("corpus/" + format + ".tar.gz"), warehouse);
        assertAll(TestFiles.find(warehouse, "expected.json").stream()
                .map(Path::getParent)
                .map(folder -> () -> {
                    List<String> queries = format.equals("parquet")
                            ? List.of("SELECT * FROM read_parquet('" + folder.resolve("table/data.parquet") + "')")
                            : List.of("SELECT * FROM \"table\"", "SELECT * FROM \"table$files\"");
                    // Some hold paths outside their folder, or are refused by design.
                    if (Reading.of(folder, queries).failure().isEmpty()) {
                        new Fuzzer(folder, queries, SEED + folder.getFileName().hashCode()).run(mutations);
                    }
                }));
    }

    @Test
    void aDeltaChecksumRevealsALostAction() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t USING delta AS SELECT 1 AS id");
        }
        long size = Files.size(TestFiles.find(warehouse, ".parquet").get(0));
        Path commit = warehouse.resolve("main/t/_delta_log/00000000000000000000.json");
        Path checksum = commit.resolveSibling("00000000000000000000.crc");
        Files.writeString(checksum, "{\"tableSizeBytes\": " + size + ", \"numFiles\": 1}");
        assertThat(Reading.of(warehouse, List.of("TABLE t")).rows()).hasSize(1);

        Files.write(
                commit,
                Files.readAllLines(commit).stream()
                        .filter(line -> !line.startsWith("{\"add\""))
                        .toList());
        assertThat(Reading.of(warehouse, List.of("TABLE t"))
                        .failure()
                        .orElseThrow()
                        .getMessage())
                .contains(checksum.toString());
    }

    @Test
    void aDeltaTableWithoutAnIdNamesItsLogFile() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t USING delta AS SELECT 1 AS n");
        }
        Path commit = warehouse.resolve("main/t/_delta_log/00000000000000000000.json");
        Files.writeString(commit, Files.readString(commit).replaceFirst("\"id\":\"[^\"]*\"", "\"id\":7"));
        assertThat(Reading.of(warehouse, List.of("TABLE t"))
                        .failure()
                        .orElseThrow()
                        .getMessage())
                .contains(commit.toString());
    }

    @Test
    void aHudiRecordWithoutAKeyNamesItsFile() throws Exception {
        Path keyless = warehouse.resolve("keyless");
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE t USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = 'mor', 'preCombineField' = 'id')"
                            + " AS SELECT id, 0 AS n FROM generate_series(1, 2) g(id)");
            statement.execute("UPDATE t SET n = 1 WHERE id = 1");
            statement.execute("COPY (SELECT nullif(CAST(id AS VARCHAR), '2') AS _hoodie_record_key, id, n FROM t) TO '"
                    + keyless + "' (FORMAT parquet)");
        }
        Path base = TestFiles.find(warehouse, ".parquet").get(0);
        Files.copy(keyless, base, StandardCopyOption.REPLACE_EXISTING);
        assertThat(Reading.of(warehouse, List.of("TABLE t"))
                        .failure()
                        .orElseThrow()
                        .getMessage())
                .contains(base.toString(), "no key");
    }

    private Set<String> fuzz(String... queries) throws Exception {
        Fuzzer fuzzer = new Fuzzer(warehouse, List.of(queries), SEED);
        fuzzer.run(MUTATIONS);
        assertThat(fuzzer.refusals()).isPositive();
        return fuzzer.reached();
    }
}
