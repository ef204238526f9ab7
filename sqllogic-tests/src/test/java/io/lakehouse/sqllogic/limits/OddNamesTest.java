package io.lakehouse.sqllogic.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' text stays text: in a path, in metadata and as a parameter. */
class OddNamesTest {
    private static final List<String> VALUES = List.of(
            "../x",
            "../../../x",
            "..",
            ".",
            "/x",
            "a/b",
            "a%2Fb",
            "%2F",
            "%",
            "a\\b",
            "a=b",
            "a b",
            "a+b",
            " a ",
            "A",
            "a",
            "a:b,c",
            "*?[#",
            "é\uD83D\uDE00",
            "a\nb\t",
            "a\0b",
            "null",
            ".hoodie",
            "_delta_log",
            "'); DROP TABLE t; --",
            "x".repeat(300));

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta", "hudi"})
    void partitionValuesStayInsideAndReadBack(String format) throws SQLException, IOException {
        Path warehouse = Files.createDirectories(directory.resolve("a/b/warehouse"));
        // A Hudi partition is known by its path alone, so a value must fit the name of a directory.
        List<String> values = format.equals("hudi") ? VALUES.subList(0, VALUES.size() - 1) : VALUES;
        try (Caller caller = new Caller(warehouse + "?vacuum_retention_check=false")) {
            caller.run("CREATE TABLE t (id INT, n INT, p VARCHAR)" + Caller.using(format, "PARTITIONED BY (p)"));
            Path table = warehouse.resolve("main/t");
            List<String> outside = FileTree.describe(directory, path -> !path.startsWith(table));
            List<Object> parameters = new ArrayList<>();
            values.forEach(value -> parameters.addAll(List.of(values.indexOf(value), value)));
            caller.run(
                    "INSERT INTO t VALUES " + String.join(", ", Collections.nCopies(values.size(), "(?, 0, ?)")),
                    parameters.toArray());
            caller.run("UPDATE t SET n = 1");
            caller.run("OPTIMIZE t");
            caller.run("VACUUM t RETAIN 0 HOURS");
            assertThat(caller.run("SELECT p FROM t WHERE n = 1 ORDER BY id")).isEqualTo(values);
            for (String value : values) {
                assertThat(caller.run("SELECT p FROM t WHERE p = ?", value)).containsExactly(value);
            }
            assertThat(FileTree.describe(directory, path -> !path.startsWith(table)))
                    .isEqualTo(outside);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void columnsMayHaveAnyName(String format) throws SQLException, IOException {
        try (Caller caller = new Caller(directory)) {
            String mapping = format.equals("delta") ? " TBLPROPERTIES ('delta.columnMapping.mode' = 'name')" : "";
            caller.run("CREATE TABLE t (\"a.b \"\"c\" INT, \"../../p\" VARCHAR, \"%2F/=\" VARCHAR) USING " + format
                    + " PARTITIONED BY (\"../../p\", \"%2F/=\")" + mapping);
            Path table = directory.resolve("main/t");
            List<String> outside = FileTree.describe(directory, path -> !path.startsWith(table));
            caller.run("INSERT INTO t VALUES (1, '..', '..')");
            assertThat(caller.run("SELECT \"../../p\" || \"%2F/=\" FROM t WHERE \"a.b \"\"c\" = 1"))
                    .containsExactly("....");
            assertThat(FileTree.describe(directory, path -> !path.startsWith(table)))
                    .isEqualTo(outside);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta", "hudi"})
    void aTableNameIsOneDirectoryOrIsRefused(String format) throws SQLException, IOException {
        Path warehouse = directory.resolve("ware house%41");
        String body = Caller.using(format, "") + " AS SELECT 7 AS id";
        try (Caller caller = new Caller(directory + "/ware house%41")) {
            for (String name : List.of("%2F", "a b+c", "a.b", "x#?*'é")) {
                caller.run("CREATE SCHEMA \"" + name + "\"");
                String table = "\"" + name + "\".\"" + name + "\"";
                caller.run("CREATE TABLE " + table + body);
                caller.run("INSERT INTO " + table + " VALUES (8)");
                caller.run("DELETE FROM " + table + " WHERE id = 7");
                assertThat(caller.run("SELECT id FROM " + table)).containsExactly("8");
                assertThat(warehouse.resolve(name).resolve(name)).isDirectory();
            }
            caller.run("CREATE TABLE t" + body);
            List<String> before = FileTree.describe(directory, path -> true);
            for (String name : List.of("../x", "a/b", "..", "a\\b", directory + "/x")) {
                String quoted = "\"" + name + "\"";
                caller.assertRefused("CREATE TABLE " + quoted + body, "42", "name of a directory");
                caller.assertRefused("CREATE SCHEMA " + quoted, "42", "name of a directory");
                caller.assertRefused("CREATE VIEW " + quoted + " AS SELECT 1 AS id", "42", "name of a directory");
                caller.assertRefused("ALTER TABLE t RENAME TO " + quoted, "42", "name of a directory");
                caller.assertRefused("DROP SCHEMA " + quoted + " CASCADE", "42", name);
            }
            caller.assertRefused("SELECT * FROM \"../main/t\"", "42", "no table");
            assertThat(FileTree.describe(directory, path -> true)).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta", "hudi"})
    void aParameterIsNeverReadAsSql(String format) throws SQLException {
        String text = "x' OR '1' = '1'); DROP TABLE t; -- \\' ? ${x}";
        try (Caller caller = new Caller(directory)) {
            caller.run("CREATE TABLE t" + Caller.using(format, "") + " AS SELECT 1 AS id, ? AS s", text);
            caller.run("INSERT INTO t VALUES (2, 'other')");
            caller.run(
                    "MERGE INTO t USING (SELECT ? AS s) u ON t.s = u.s WHEN MATCHED THEN UPDATE SET s = t.s || ?",
                    text,
                    "'");
            caller.run("DELETE FROM t WHERE s IN (?, ?)", text, "' OR true --");
            assertThat(caller.run("SELECT s FROM t ORDER BY id")).containsExactly(text + "'", "other");
            assertThat(caller.run("SELECT '?' || ? /* ? */", text)).containsExactly("?" + text);
            // These store their text, in which a parameter would have no value.
            caller.assertRefused("CREATE VIEW v AS SELECT ? AS s", "", "aramet");
            caller.assertRefused("CREATE TABLE u (s VARCHAR DEFAULT ?)", "", "aramet");
        }
    }
}
