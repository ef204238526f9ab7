package io.lakehouse.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a session's warehouse is, and what {@code read_only} and {@code external_access} keep it from. */
class BoundariesTest {
    @TempDir
    Path directory;

    @Test
    void readingCreatesNothingAndAFileUrlIsTheSameDirectory() {
        Path warehouse = directory.resolve("my warehouse");
        try (Sql byPath = Sql.open(warehouse, Map.of());
                Sql byUrl = Sql.open(warehouse.toUri(), Map.of())) {
            assertThat(byPath.rows("SHOW TABLES")).isEmpty();
            assertThat(warehouse).doesNotExist();
            byPath.execute("CREATE TABLE t AS SELECT 1 AS id");
            assertThat(byUrl.text("SELECT id FROM t")).isEqualTo("1");
        }
    }

    @Test
    void aTemporaryWarehouseLastsAsLongAsItsSessions() {
        String location = "temp:" + getClass().getName();
        try (Sql second = Sql.open(location, Map.of())) {
            try (Sql first = Sql.open(location, Map.of())) {
                first.execute("CREATE TABLE t (id INT)");
            }
            assertThat(second.text("SHOW TABLES")).isEqualTo("t");
        }
        try (Sql later = Sql.open(location, Map.of())) {
            assertThat(later.rows("SHOW TABLES")).isEmpty();
        }
    }

    @Test
    void theSchemaOptionTakesTheStoredSpellingAndNeedNotExist() {
        try (Sql early = Sql.open(directory, Map.of("schema", "SHOP"))) {
            early.assertFails("CREATE TABLE t (id INT)", ErrorCode.SCHEMA_NOT_FOUND, "'SHOP'");
            early.execute("CREATE SCHEMA Shop");
            early.execute("CREATE TABLE t (id INT)");
        }
        try (Sql later = Sql.open(directory, Map.of("schema", "SHOP"))) {
            assertThat(later.text("SHOW schema")).isEqualTo("Shop");
        }
    }

    @Test
    void aDamagedTableHidesNoOtherFromTheInformationSchema() throws IOException {
        try (Sql sql = Sql.open(directory, Map.of())) {
            sql.execute("CREATE TABLE good (a INT)");
            sql.execute("CREATE TABLE also_good (b INT)");
            Path metadata = Files.createDirectories(directory.resolve("main/bad/metadata"));
            Files.writeString(metadata.resolve("v1.metadata.json"), "{");
            String columns = "SELECT column_name FROM information_schema.columns WHERE table_schema = 'main'";
            assertThat(sql.text(columns + " ORDER BY 1")).isEqualTo("a\nb");
            assertThat(sql.text(columns + " AND table_name LIKE 'g%'")).isEqualTo("a");
            assertThat(sql.text("SHOW TABLES")).isEqualTo("also_good\nbad\ngood");
            sql.assertFails("SELECT * FROM bad", ErrorCode.CORRUPT_DATA, "v1.metadata.json");
        }
    }

    @Test
    void readOnlyWritesNothingAndCannotBeLifted() throws IOException {
        try (Sql writer = Sql.open(directory, Map.of())) {
            writer.execute("CREATE TABLE t AS SELECT 1 AS id");
        }
        List<Path> before = files();
        try (Sql sql = Sql.open(directory, Map.of("read_only", "true"))) {
            sql.session().setReadOnly(false);
            sql.assertFails("SET read_only = false", ErrorCode.INVALID_OPTION, "when connecting");
            for (String write : List.of(
                    "INSERT INTO t VALUES (2)",
                    "EXPLAIN ANALYZE DELETE FROM t",
                    "CREATE SCHEMA s",
                    "CREATE TABLE u AS SELECT 1 AS id",
                    "ALTER TABLE t CREATE TAG x",
                    "DROP TABLE t",
                    "OPTIMIZE t",
                    "VACUUM t")) {
                sql.assertFails(write, ErrorCode.READ_ONLY, "read-only");
            }
            assertThat(sql.text("EXPLAIN DELETE FROM t")).contains("Delete from main.t");
            assertThat(sql.text("SELECT id FROM t")).isEqualTo("1");
        }
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void withoutExternalAccessOnlyTheWarehouseIsRead() {
        Path inside = directory.resolve("wh");
        Path outside = directory.resolve("wh2");
        for (Path warehouse : List.of(inside, outside)) {
            try (Sql sql = Sql.open(warehouse, Map.of())) {
                sql.execute("CREATE TABLE t AS SELECT 1 AS id");
            }
        }
        try (Sql free = Sql.open(inside, Map.of());
                Sql confined = Sql.open(inside, Map.of("external_access", "false"))) {
            assertThat(free.text(readFiles(outside))).isEqualTo("1");
            assertThat(confined.text(readFiles(inside))).isEqualTo("1");
            confined.assertFails(readFiles(outside), ErrorCode.ACCESS_DENIED, "external_access");
            confined.assertFails(readFiles(inside.resolve("../wh2")), ErrorCode.ACCESS_DENIED, "external_access");
            confined.assertFails("SET temp_directory = '" + outside + "'", ErrorCode.ACCESS_DENIED, "external_access");
            assertThat(confined.execute("INSERT INTO t VALUES (2)")).isOne();
        }
    }

    private static String readFiles(Path warehouse) {
        return "SELECT id FROM read_parquet('" + warehouse + "/main/t/data/*.parquet')";
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.sorted().toList();
        }
    }
}
