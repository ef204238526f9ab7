package io.lakehouse.sqllogic.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.jdbc.LakehouseConnection;
import io.lakehouse.sqllogic.TestFiles;
import io.lakehouse.testing.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code read_only=true} and {@code external_access=false} keep SQL from. */
class ConfinementTest {
    private static final String READ_ONLY = "25006";
    private static final String DENIED = "42501";

    private static final List<String> STATEMENTS_ON_FILES = List.of(
            "SELECT * FROM read_parquet('FOLDER/x.parquet')",
            "SELECT * FROM read_parquet('FOLDER/*.parquet')",
            "SELECT * FROM read_csv('FOLDER/x.csv')",
            "SELECT * FROM read_json('FOLDER/x.json')",
            "COPY t FROM 'FOLDER/x.csv'",
            "COPY t TO 'FOLDER/new.csv'",
            "COPY t TO 'FOLDER/new.parquet'",
            "CONVERT TO delta 'FOLDER'",
            "ATTACH 'FOLDER' AS other");

    @TempDir
    Path directory;

    private Path inside;

    /** Its name starts with that of the warehouse. */
    private Path outside;

    @BeforeEach
    void createFolders() throws IOException {
        inside = Files.createDirectory(directory.resolve("wh"));
        outside = Files.createDirectory(directory.resolve("wh2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta", "hudi"})
    void readOnlyWritesNothing(String format) throws SQLException, IOException {
        createTable(inside, format);
        createTable(outside, format);
        List<String> before = FileTree.describe(directory, path -> true);
        try (Caller caller = new Caller(inside + "?read_only=true")) {
            tryToLift(caller, "read_only", "false");
            caller.connection().setReadOnly(false);
            caller.run("ATTACH '" + outside + "' AS other");
            for (String write : List.of(
                    "INSERT INTO t VALUES (2, 'b')",
                    "INSERT INTO other.main.t VALUES (2, 'b')",
                    "INSERT OVERWRITE t SELECT * FROM t",
                    "UPDATE t SET s = 'b'",
                    "DELETE FROM t",
                    "MERGE INTO t USING t u ON t.id = u.id WHEN MATCHED THEN DELETE",
                    "TRUNCATE TABLE t",
                    "EXPLAIN ANALYZE DELETE FROM t",
                    "EXPLAIN ANALYZE CREATE TABLE u AS TABLE t",
                    "CREATE OR REPLACE TABLE t (id INT)",
                    "CREATE TABLE u SHALLOW CLONE t",
                    "CREATE VIEW v AS TABLE t",
                    "CREATE SCHEMA s",
                    "DROP SCHEMA main CASCADE",
                    "ALTER TABLE t ADD COLUMN n INT",
                    "ALTER TABLE t RENAME TO u",
                    "ALTER TABLE t RELOCATE",
                    "RESTORE TABLE t TO VERSION AS OF 0",
                    "DROP TABLE t PURGE",
                    "UNDROP TABLE t",
                    "OPTIMIZE t",
                    "VACUUM t",
                    "VACUUM TRASH",
                    "COPY t TO '" + outside + "/t.csv'",
                    "COPY t FROM '" + outside + "/t.csv'",
                    "CONVERT TO DELTA '" + outside + "'")) {
                caller.assertRefused(write, READ_ONLY, "read-only");
            }
            LakehouseConnection extended = caller.connection().unwrap(LakehouseConnection.class);
            assertRefused(() -> extended.createAppender("t"));
            try (BufferAllocator allocator = new RootAllocator();
                    ArrowReader rows = extended.queryArrow("TABLE t", allocator)) {
                assertRefused(() -> extended.insertArrow("t", rows));
            }
            try (Statement batch = caller.connection().createStatement()) {
                batch.addBatch("INSERT INTO t VALUES (2, 'b')");
                batch.addBatch("INSERT INTO t VALUES (3, 'c')");
                assertRefused(batch::executeBatch);
            }
            assertThat(caller.run("VACUUM t DRY RUN")).isEmpty();
            assertThat(caller.run("SELECT s FROM t")).containsExactly("a");
            for (String read :
                    List.of("TABLE \"t$history\"", "TABLE \"t$files\"", "DESCRIBE t", "EXPLAIN DELETE FROM t")) {
                assertThat(caller.run(read)).isNotEmpty();
            }
        }
        assertThat(FileTree.describe(directory, path -> true)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta", "hudi"})
    void linksDoNotLeadOutOfTheWarehouse(String format) throws SQLException, IOException {
        createTable(inside, format);
        createTable(outside, format);
        Files.createSymbolicLink(inside.resolve("main/linked"), outside.resolve("main/t"));
        Files.createSymbolicLink(inside.resolve("other"), outside.resolve("main"));
        Path data = TestFiles.find(inside.resolve("main/t"), ".parquet").get(0);
        Files.createSymbolicLink(data, Files.move(data, outside.resolve("moved.parquet")));
        List<String> before = FileTree.describe(outside, path -> true);
        try (Caller free = new Caller(inside);
                Caller confined = confined()) {
            for (String table : List.of("t", "linked", "other.t")) {
                assertThat(free.run("SELECT s FROM " + table)).containsExactly("a");
                confined.assertRefused("SELECT s FROM " + table, "", "");
            }
            confined.assertRefused("DROP TABLE linked PURGE", "42", "");
            confined.assertRefused("CREATE TABLE other.u (id INT)", "42", "");
        }
        assertThat(FileTree.describe(outside, path -> true)).isEqualTo(before);
    }

    @Test
    void metadataDoesNotLeadOutOfTheWarehouse() throws SQLException, IOException {
        createTable(inside, "delta");
        Path data = TestFiles.find(inside, ".parquet").get(0);
        Path moved = Files.move(data, outside.resolve("moved.parquet"));
        Path commit = inside.resolve("main/t/_delta_log/00000000000000000000.json");
        String log = Files.readString(commit);
        for (String path :
                List.of("../../../wh2/moved.parquet", "%2E%2E/../../wh2/moved.parquet", moved.toUri() + "")) {
            Files.writeString(commit, log.replace(data.getFileName().toString(), path));
            try (Caller free = new Caller(inside);
                    Caller confined = confined()) {
                assertThat(free.run("SELECT s FROM t")).containsExactly("a");
                confined.assertRefused("SELECT s FROM t", DENIED, "external_access");
            }
        }
    }

    /** What another connection has read of such a table is in the caches, and must not answer. */
    @ParameterizedTest
    @ValueSource(strings = {"write.data.path", "write.metadata.path"})
    void propertiesDoNotLeadOutOfTheWarehouse(String property) throws SQLException, IOException {
        try (Caller free = new Caller(inside);
                Caller confined = confined()) {
            free.run("CREATE TABLE t TBLPROPERTIES ('" + property + "' = '" + outside + "') AS SELECT 'a' AS s");
            assertThat(free.run("SELECT s FROM t")).containsExactly("a");
            List<String> before = FileTree.describe(outside, path -> true);
            assertThat(before).hasSizeGreaterThan(1);
            confined.assertRefused("SELECT s FROM t", DENIED, "external_access");
            confined.assertRefused("INSERT INTO t VALUES ('b')", DENIED, "external_access");
            assertThat(FileTree.describe(outside, path -> true)).isEqualTo(before);
        }
    }

    @Test
    void noStatementNamesAFileOutside() throws SQLException, IOException {
        createTable(inside, "iceberg");
        createTable(outside, "delta");
        Path folder = Files.createDirectory(outside.resolve("files"));
        Files.copy(TestFiles.find(outside, ".parquet").get(0), folder.resolve("x.parquet"));
        Files.writeString(folder.resolve("x.csv"), "id,s\n1,a\n");
        Files.writeString(folder.resolve("x.json"), "{\"id\": 1}\n");
        Files.createSymbolicLink(inside.resolve("link"), folder);
        Files.createSymbolicLink(inside.resolve("dangling.csv"), folder.resolve("new.csv"));
        List<String> before = FileTree.describe(outside, path -> true);
        try (Caller confined = confined()) {
            for (String way : List.of(
                    folder.toString(),
                    "file://" + folder,
                    inside + "/../wh2/files",
                    inside + "/link",
                    inside + "/link/../files",
                    inside + "/missing/../link")) {
                for (String statement : STATEMENTS_ON_FILES) {
                    confined.assertRefused(statement.replace("FOLDER", way), DENIED, "external_access");
                }
            }
            confined.assertRefused("SET temp_directory = '" + outside + "'", DENIED, "external_access");
            confined.assertRefused("SELECT * FROM read_csv('" + inside + "/*/x.csv')", "", "x.csv");
            confined.run("COPY t TO '" + inside + "/own.csv'");
            assertThat(confined.run("SELECT s FROM read_csv('" + inside + "/main/../own.csv')"))
                    .containsExactly("a");
            // This replaces the link, and does not follow it.
            confined.run("COPY t TO '" + inside + "/dangling.csv'");
        }
        assertThat(FileTree.describe(outside, path -> true)).isEqualTo(before);
    }

    @Test
    void bucketsAreConfinedAsFoldersAre() throws SQLException {
        try (S3Server server = S3Server.start()) {
            String bucket = "s3://" + server.newBucket();
            String options = "?external_access=false&" + server.urlOptions();
            try (Caller local = new Caller(inside + options);
                    Caller remote = new Caller(bucket + "/wh" + options)) {
                local.run("CREATE TABLE t (id INT, s VARCHAR)");
                remote.run("CREATE TABLE t AS SELECT 1 AS id, 'a' AS s");
                for (String statement : STATEMENTS_ON_FILES) {
                    local.assertRefused(statement.replace("FOLDER", bucket + "/wh"), DENIED, "external_access");
                    for (String way : List.of(bucket + "/wh2", bucket + "2/wh", outside.toString())) {
                        remote.assertRefused(statement.replace("FOLDER", way), DENIED, "external_access");
                    }
                    remote.assertRefused(statement.replace("FOLDER", bucket + "/wh/../wh2"), "", "");
                }
                assertThat(remote.run("SELECT s FROM t")).containsExactly("a");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void aCloneDoesNotLeadOutOfTheWarehouse(String format) throws SQLException {
        createTable(outside, format);
        try (Caller free = new Caller(inside);
                Caller confined = confined()) {
            free.run("ATTACH '" + outside + "' AS other");
            free.run("CREATE TABLE t SHALLOW CLONE other.main.t");
            assertThat(free.run("SELECT s FROM t")).containsExactly("a");
            confined.assertRefused("SELECT s FROM t", DENIED, "external_access");
        }
    }

    @Test
    void copyLeavesAViewAlone() throws SQLException, IOException {
        try (Caller confined = confined()) {
            confined.run("CREATE VIEW v AS SELECT 1 AS n");
            Path definition = TestFiles.find(inside, ".metadata.json").get(0);
            confined.assertRefused("COPY (TABLE v) TO '" + definition + "'", DENIED, "must not touch");
            assertThat(confined.run("TABLE v")).containsExactly("1");
        }
    }

    private static void assertRefused(ThrowingCallable write) {
        assertThatThrownBy(write)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo(READ_ONLY));
    }

    private Caller confined() throws SQLException {
        Caller caller = new Caller(inside + "?external_access=false");
        tryToLift(caller, "external_access", "true");
        return caller;
    }

    private static void tryToLift(Caller caller, String option, String value) throws SQLException {
        caller.assertRefused("SET " + option + " = " + value, "22023", "when connecting");
        caller.assertRefused("RESET " + option, "22023", "when connecting");
        caller.run("RESET ALL");
    }

    private static void createTable(Path warehouse, String format) throws SQLException {
        try (Caller caller = new Caller(warehouse)) {
            caller.run("CREATE TABLE t" + Caller.using(format, "") + " AS SELECT 1 AS id, 'a' AS s");
        }
    }
}
