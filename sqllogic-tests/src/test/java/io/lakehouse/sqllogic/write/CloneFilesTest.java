package io.lakehouse.sqllogic.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TestFiles;
import io.lakehouse.testing.S3Server;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What clones and converted folders do to files, which SQL cannot show. */
class CloneFilesTest {
    @TempDir
    Path directory;

    private Client client(String options) throws SQLException {
        return new Client(
                "jdbc:lakehouse:" + directory.resolve("warehouse") + "?vacuum_retention_check=false" + options);
    }

    /** Each file with its length and time of change. */
    private static Map<Path, String> files(Path folder) throws IOException {
        Map<Path, String> files = new TreeMap<>();
        for (Path file : TestFiles.find(folder, "")) {
            if (Files.isRegularFile(file)) {
                files.put(file, Files.size(file) + " " + Files.getLastModifiedTime(file));
            }
        }
        return files;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "USING iceberg TBLPROPERTIES ('write.data.path' = '$source/elsewhere') | iceberg",
                "USING iceberg | delta",
                "USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = 'true') | iceberg",
                "USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = 'true') | delta",
                "USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = 'mor') | iceberg",
                "USING hudi TBLPROPERTIES ('primaryKey' = 'id') | delta"
            })
    void nothingThatIsDoneToACloneTouchesItsSource(String sourceOptions, String format) throws Exception {
        Path source = directory.resolve("warehouse/main/source");
        try (Client client = client("")) {
            client.execute("CREATE TABLE source (id INT, pt INT, n INT) PARTITIONED BY (pt) "
                    + sourceOptions.replace("$source", source.toString()));
            client.execute("INSERT INTO source VALUES (1, 1, 0), (2, 1, 0), (3, 2, 0), (4, 2, 0), (5, 3, 0)");
            client.execute("DELETE FROM source WHERE id = 1");
            Map<Path, String> before = files(source);

            client.execute("CREATE TABLE c SHALLOW CLONE source USING " + format);
            assertThat(client.number("SELECT count(*) FROM \"c$partitions\"")).isEqualTo(3);
            assertThat(String.join("\n", client.rows("EXPLAIN ANALYZE SELECT n FROM c WHERE id = 5")))
                    .contains("files: 1 read, 2 skipped");
            assertThat(TestFiles.find(directory.resolve("warehouse/main/c"), ".parquet"))
                    .isEmpty();
            for (String sql : List.of(
                    "UPDATE c SET n = 1 WHERE id = 2",
                    "DELETE FROM c WHERE pt = 3",
                    "INSERT INTO c VALUES (6, 2, 0)",
                    "OPTIMIZE c",
                    "VACUUM c RETAIN 0 HOURS",
                    "ALTER TABLE c RENAME TO d")) {
                client.execute(sql);
                assertThat(files(source)).as(sql).isEqualTo(before);
            }
            assertThat(client.rows("SELECT * FROM d ORDER BY id")).containsExactly("2 1 1", "3 2 0", "4 2 0", "6 2 0");
            for (String sql : List.of(
                    "CREATE OR REPLACE TABLE d AS SELECT 1 AS one",
                    "VACUUM d RETAIN 0 HOURS",
                    "DROP TABLE d",
                    "CREATE TABLE e SHALLOW CLONE source USING " + format,
                    "DROP TABLE e PURGE",
                    "CREATE TABLE f SHALLOW CLONE source USING " + format,
                    "DROP TABLE f",
                    "VACUUM TRASH RETAIN 0 HOURS")) {
                client.execute(sql);
                assertThat(files(source)).as(sql).isEqualTo(before);
            }
            assertThat(client.rows("SELECT id FROM source ORDER BY id")).containsExactly("2", "3", "4", "5");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void vacuumingTheSourceSparesTheFilesOfACloneInTheSameWarehouse(String format) throws SQLException {
        try (Client client = client("")) {
            client.execute("CREATE TABLE source AS SELECT 1 AS id");
            client.execute("CREATE TABLE c SHALLOW CLONE source USING " + format);
            client.execute("INSERT OVERWRITE source VALUES (2)");
            client.execute("VACUUM source RETAIN 0 HOURS");
            assertThat(client.rows("SELECT * FROM c")).containsExactly("1");
        }
    }

    /** Puts a Parquet file of a query's rows at a path below the warehouse. */
    private Path parquet(String path, String query) throws SQLException, IOException {
        Path scratch = Files.createTempDirectory(directory, "scratch");
        try (Client client = new Client("jdbc:lakehouse:" + scratch)) {
            client.execute("CREATE TABLE t USING delta AS " + query);
        }
        Path file = directory.resolve("warehouse").resolve(path);
        Files.createDirectories(file.getParent());
        return Files.move(TestFiles.find(scratch, ".parquet").get(0), file);
    }

    private String convert(String format, String folder) {
        return "CONVERT TO " + format + " '" + directory.resolve("warehouse").resolve(folder) + "'";
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void aHivePartitionedFolderBecomesATableInPlace(String format) throws Exception {
        Path first = parquet("t/y=2026/day=2026-01-02/zip=01/city=a%2Fb c+/000000_0", "SELECT 1 AS id");
        parquet("t/y=-5/day=__HIVE_DEFAULT_PARTITION__/zip=2/city=x/b.parquet", "SELECT 5000000000 AS id, 'n' AS note");
        Files.writeString(first.resolveSibling("_SUCCESS"), "done");
        Map<Path, String> before = files(directory.resolve("warehouse"));
        try (Client client = client("")) {
            client.execute(convert(format, "t"));

            assertThat(files(directory.resolve("warehouse"))).containsAllEntriesOf(before);
            assertThat(client.rows(
                            "SELECT id, note, y + 1, day + INTERVAL '1' DAY > day, zip, city FROM t ORDER BY id"))
                    .containsExactly("1 null 2027 true 01 a/b c+", "5000000000 n -4 null 2 x");
            assertThat(client.number("SELECT count(*) FROM \"t$partitions\"")).isEqualTo(2);
            assertThatThrownBy(() -> client.execute(convert(format, "t"))).hasMessageContaining("already a table");
            assertThatThrownBy(() -> client.execute(convert(format, "t/y=-5")))
                    .hasMessageContaining("within the table");
            assertThatThrownBy(() -> client.execute(convert(format, ""))).hasMessageContaining("holds another table");

            client.execute("DELETE FROM t WHERE id > 1");
            client.execute("VACUUM t RETAIN 0 HOURS");
            client.execute("ALTER TABLE t RENAME TO moved");
            assertThat(client.rows("SELECT id, city FROM moved")).containsExactly("1 a/b c+");
            assertThat(TestFiles.find(directory.resolve("warehouse"), "b.parquet"))
                    .isEmpty();
        }
    }

    @Test
    void foldersAboveTheConvertedOneGiveNoColumns() throws Exception {
        Path file = parquet("stage=test/t/k=1/x.parquet", "SELECT 1 AS id, 1 AS k");
        try (Client client =
                new Client("jdbc:lakehouse:" + file.getParent().getParent().getParent())) {
            client.execute(convert("delta", "stage=test/t"));
            assertThat(client.rows("SELECT * FROM t")).containsExactly("1 1");
        }
    }

    @Test
    void clonesConvertedFoldersAndTheirChangesMayLieInABucket() throws Exception {
        try (S3Server s3 = S3Server.start()) {
            String warehouse = "s3://" + s3.newBucket() + "/wh";
            try (Client client = new Client("jdbc:lakehouse:" + warehouse + "?" + s3.urlOptions())) {
                client.execute("COPY (SELECT 1 AS id) TO '" + warehouse + "/main/a/pt=a b%25/x.parquet'");
                client.execute("CONVERT TO iceberg '" + warehouse + "/main/a'");
                client.execute("CREATE TABLE b SHALLOW CLONE a USING delta");
                client.execute("CREATE TABLE c SHALLOW CLONE b USING iceberg");
                client.execute("UPDATE c SET id = 2");
                assertThat(client.rows("SELECT id, pt, _change_type FROM table_changes('b', 0) UNION ALL"
                                + " SELECT id, pt, _change_type FROM table_changes('c', '2000-01-01')"))
                        .containsExactlyInAnyOrder(
                                "1 a b% insert", "1 a b% insert", "1 a b% update_preimage", "2 a b% update_postimage");

                assertThatThrownBy(() -> client.execute("DROP TABLE a")).hasMessageContaining("main.b, main.c use");
                for (String sql : List.of(
                        "DROP TABLE c",
                        "DROP TABLE b",
                        "DROP TABLE a",
                        "CREATE TABLE a (other INT)",
                        "UNDROP TABLE b",
                        "VACUUM TRASH",
                        "DROP TABLE a PURGE",
                        "UNDROP TABLE a")) {
                    client.execute(sql);
                }
                assertThat(client.rows("SELECT * FROM b")).containsExactly("1 a b%");
            }
        }
    }

    /** Rewrites the first commit of a Delta table, as another engine might have written it. */
    private void editLog(String table, String text, String replacement) throws IOException {
        Path commit = directory.resolve("warehouse/main/" + table + "/_delta_log/00000000000000000000.json");
        assertThat(commit).content().contains(text);
        Files.writeString(commit, Files.readString(commit).replace(text, replacement));
    }

    @Test
    void aConstraintThatWeCannotParseIsNotLostSilently() throws Exception {
        try (Client client = client("")) {
            client.execute("CREATE TABLE made USING delta AS SELECT 1 AS id, 'a' AS name");
        }
        Files.move(directory.resolve("warehouse/main/made"), directory.resolve("warehouse/main/t"));
        editLog("t", "\"configuration\":{", "\"configuration\":{\"delta.constraints.odd\":\"crc32(name) > 0\"");
        try (Client client = client("")) {
            assertThatThrownBy(() -> client.execute("CREATE TABLE c SHALLOW CLONE t USING iceberg"))
                    .hasMessageContaining("the constraint 'odd'. Run ALTER TABLE .. DROP CONSTRAINT on a clone");
            client.execute("CREATE TABLE step SHALLOW CLONE t USING delta");
            assertThatThrownBy(() -> client.execute("INSERT INTO step VALUES (2, 'b')"))
                    .hasMessageContaining("cannot be enforced");
            client.execute("ALTER TABLE step DROP CONSTRAINT odd");
            client.execute("CREATE TABLE c SHALLOW CLONE step USING iceberg");
            client.execute("DROP TABLE step PURGE");
            assertThat(client.rows("SELECT * FROM c")).containsExactly("1 a");
        }
    }

    @Test
    void emptyingTheTrashOfSourceAndCloneLeavesNoFile() throws Exception {
        try (Client client = client("")) {
            for (String sql : List.of(
                    "CREATE TABLE a AS SELECT 1 AS id",
                    "CREATE TABLE b SHALLOW CLONE a",
                    "DROP TABLE b",
                    "DROP TABLE a",
                    "VACUUM TRASH")) {
                client.execute(sql);
            }
        }
        assertThat(files(directory)).isEmpty();
    }

    @Test
    void aFolderThatCannotBeATableIsLeftAsItWas() throws Exception {
        parquet("uneven/a=1/x.parquet", "SELECT 1 AS id");
        parquet("uneven/y.parquet", "SELECT 1 AS id");
        parquet("clash/x.parquet", "SELECT 1 AS id");
        parquet("clash/y.parquet", "SELECT 'one' AS id");
        Files.createSymbolicLink(
                parquet("linked/x.parquet", "SELECT 1 AS id").resolveSibling("more"),
                directory.resolve("warehouse/clash"));
        Files.writeString(parquet("mixed/x.parquet", "SELECT 1 AS id").resolveSibling("notes.txt"), "keep me, please");
        parquet("partly/k=1/x.parquet", "SELECT 1 AS id, 1 AS k");
        parquet("partly/k=2/x.parquet", "SELECT 2 AS id");
        Path log = parquet("streamed/x.parquet", "SELECT 1 AS id").resolveSibling("_spark_metadata");
        Files.writeString(Files.createDirectory(log).resolve("0"), "v1");
        Path plain = parquet("packed/x.parquet", "SELECT 1 AS id");
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(plain.resolveSibling("y.parquet.gz")))) {
            Files.copy(plain, packed);
        }
        Map<Path, String> before = files(directory);
        try (Client client = client("")) {
            Map.of(
                            convert("delta", "partly"),
                            "has it only in its path",
                            convert("delta", "streamed"),
                            "never committed",
                            convert("iceberg", "packed"),
                            "Unpack it",
                            convert("delta", "uneven"),
                            "not partitioned by the same columns",
                            convert("iceberg", "clash"),
                            "Column 'id'",
                            convert("iceberg", "mixed"),
                            "notes.txt",
                            convert("delta", "linked"),
                            "symbolic link",
                            convert("delta", "absent"),
                            "no such directory",
                            convert("hudi", "mixed"),
                            "only iceberg and delta")
                    .forEach((sql, reason) ->
                            assertThatThrownBy(() -> client.execute(sql)).hasMessageContaining(reason));
        }
        assertThat(files(directory)).isEqualTo(before);
    }

    @Test
    void readOnlyAndExternalAccessHold() throws Exception {
        parquet("inside/x.parquet", "SELECT 1 AS id");
        parquet("../outside/x.parquet", "SELECT 1 AS id");
        try (Client client = client("")) {
            client.execute("CREATE TABLE source AS SELECT 1 AS id");
        }
        Map<Path, String> before = files(directory);
        try (Client client = client("&read_only=true")) {
            assertThatThrownBy(() -> client.execute(convert("delta", "inside"))).hasMessageContaining("read");
            assertThatThrownBy(() -> client.execute("CREATE TABLE c SHALLOW CLONE source"))
                    .hasMessageContaining("read");
            assertThat(client.rows("SELECT id FROM table_changes('source', '2000-01-01')"))
                    .containsExactly("1");
        }
        try (Client client = client("&external_access=false")) {
            assertThatThrownBy(() -> client.execute(convert("delta", "../outside")))
                    .hasMessageContaining("external_access");
            assertThat(files(directory)).isEqualTo(before);
            client.execute(convert("delta", "inside"));
            client.execute("CREATE TABLE c SHALLOW CLONE inside USING iceberg");
            assertThat(client.rows("SELECT * FROM c")).containsExactly("1");
        }
    }
}
