package io.lakehouse.sqllogic.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.testing.S3Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest {
    private static final String EVERY_TYPE = """
            (id INT, b BOOLEAN, big BIGINT, r REAL, d DOUBLE, n DECIMAL(38, 9), s VARCHAR, raw VARBINARY, day DATE,
             t TIME, ts TIMESTAMP(9), tz TIMESTAMPTZ, u UUID, a ARRAY<VARCHAR>, m MAP<INT, DATE>,
             w ROW(x DOUBLE, y VARBINARY), v VARIANT)""";
    private static final String ALPHABET = "a ,;|\t\"'\n\r=+-@#\\0é\ufeff";

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void open() throws SQLException {
        folder = new Folder(root, "");
    }

    @AfterEach
    void close() throws SQLException {
        folder.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.tsv.gz", "a.csv.zst", "a.json", "a.jsonl.gz", "a.parquet"})
    void everyTypeComesBack(String name) throws Exception {
        folder.run("CREATE TABLE t " + EVERY_TYPE);
        folder.run("CREATE TABLE back " + EVERY_TYPE);
        folder.run("""
                INSERT INTO t VALUES (1, true, -9223372036854775808, 0.1, 1e300, -12345678901234567890.123456789,
                  '=😀', X'3D00FF5C', DATE '0001-01-01', TIME '23:59:59.000001',
                  CAST('2024-01-15 09:30:00.123456789' AS TIMESTAMP(9)), TIMESTAMPTZ '2024-01-15 09:30:00+05:30',
                  CAST('123e4567-e89b-12d3-a456-426614174000' AS UUID), ARRAY['a,"b', NULL],
                  MAP(ARRAY[1], ARRAY[DATE '2024-01-15']), ROW(CAST('NaN' AS DOUBLE), X'00'), parse_json('{"k":[1]}'))""");
        folder.run(
                "INSERT INTO t (id, d, s, raw) VALUES (2, 1.234, '', X''), (3, -0e0, ' ', X'0102'), (NULL, NULL, NULL, NULL)");
        assertThat(folder.run("COPY t TO '@/" + name + "'")).isEqualTo(4);
        assertThat(folder.run("COPY back FROM '@/" + name + "'")).isEqualTo(4);
        assertThat(folder.rows("SELECT * FROM back ORDER BY id")).isEqualTo(folder.rows("SELECT * FROM t ORDER BY id"));
    }

    @Test
    void anyTextComesBackAndDuckDbReadsTheSame() throws Exception {
        Random random = new Random(9);
        StringJoiner values = new StringJoiner(", ");
        for (int id = 0; id < 500; id++) {
            String text = random.ints(random.nextInt(5), 0, ALPHABET.length())
                    .mapToObj(index -> ALPHABET.substring(index, index + 1))
                    .collect(joining());
            values.add("(" + id + ", " + (id % 50 == 49 ? "NULL" : "'" + text.replace("'", "''") + "'") + ")");
        }
        folder.run("CREATE TABLE t AS SELECT * FROM (VALUES " + values + ") v(id, s)");
        List<String> expected = folder.rows("SELECT * FROM t ORDER BY id");
        folder.run("COPY (SELECT * FROM t ORDER BY id) TO '@/guarded.csv'");
        assertThat(folder.rows("SELECT * FROM read_csv('@/guarded.csv')")).isEqualTo(expected);
        folder.run("COPY (SELECT s FROM t ORDER BY id) TO '@/single.csv'");
        assertThat(folder.rows("SELECT * FROM read_csv('@/single.csv')"))
                .isEqualTo(folder.rows("SELECT s FROM t ORDER BY id"));

        folder.run("COPY (SELECT * FROM t ORDER BY id) TO '@/plain.csv' (ESCAPE_FORMULAS false)");
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = duckDb.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT * FROM read_csv('" + root
                    + "/plain.csv', delim = ',', quote = '\"', escape = '\"', allow_quoted_nulls = false)");
            assertThat(folder.rows(duckDb, "SELECT * FROM t ORDER BY id")).isEqualTo(expected);
            statement.execute("COPY (SELECT * FROM t ORDER BY id) TO '" + root + "/theirs.csv'");
        }
        assertThat(folder.rows("SELECT * FROM read_csv('@/theirs.csv', escape_formulas = false)"))
                .isEqualTo(expected);
    }

    @Test
    void anExportComesBackWhateverItsNamesAndQuotes() throws Exception {
        List<String> names = List.of("2023", "0", "1", "7.5", "true", "2024-01-31", "x", "k");
        List<List<String>> kinds = List.of(
                List.of("0", "1", "-2", "2023", "CAST(NULL AS INT)"),
                List.of("'a'", "''", "'NA'", "'NULL'", "'\\N'", "'-1'", "'=\"01\"'", "CAST(NULL AS VARCHAR)"));
        Random random = new Random(4);
        for (int round = 0; round < 30; round++) {
            List<String> header = new ArrayList<>(names);
            Collections.shuffle(header, random);
            header = header.subList(0, 1 + random.nextInt(3));
            // The first column of several is a number, since a row of null text alone needs an option.
            List<List<String>> columns = IntStream.range(0, header.size())
                    .mapToObj(i -> kinds.get(i == 0 ? 0 : random.nextInt(2)))
                    .toList();
            List<List<String>> chosen = columns.size() == 1 ? List.of(kinds.get(round % 2)) : columns;
            String rows = IntStream.range(0, 4)
                    .mapToObj(row -> chosen.stream()
                            .map(values -> values.get(row < 2 ? 0 : random.nextInt(values.size())))
                            .collect(joining(", ", "(", ")")))
                    .collect(joining(", "));
            String table = "(VALUES " + rows + ") v(\"" + String.join("\", \"", header) + "\")";
            String options = round % 3 == 0 && header.size() > 1 ? " (FORCE_QUOTE *)" : "";
            folder.run("COPY (SELECT * FROM " + table + ") TO '@/a.csv'" + options);
            assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv')"))
                    .as(folder.read("a.csv"))
                    .isEqualTo(folder.rows("SELECT * FROM " + table));
        }
    }

    @Test
    void anEmptyStringComesBackFromAFileOfQuotesWithoutAHeader() throws Exception {
        folder.run("COPY (SELECT 1, '') TO '@/a.csv' (FORCE_QUOTE *, HEADER false)");
        assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv')")).containsExactly("1|");
    }

    @Test
    void theLastNullOfASingleColumnIsNeverLost() throws Exception {
        String read = "SELECT * FROM read_csv('@/a.csv')";
        folder.run("COPY (SELECT 'a' AS s) TO '@/a.csv'");
        assertThat(folder.read("a.csv")).isEqualTo("s\na\n");
        folder.run("COPY (SELECT * FROM (VALUES ('a'), (NULL)) v(s)) TO '@/a.csv'");
        assertThat(folder.rows(read)).containsExactly("a", "NULL");
        folder.run("COPY (SELECT nullif(n, 30000) FROM generate_series(1, 30000) g(n) ORDER BY n) TO '@/a.csv'");
        assertThat(folder.rows("SELECT count(*) FROM read_csv('@/a.csv')")).containsExactly("30000");
        folder.run("COPY (VALUES (5), (NULL)) TO '@/a.csv' (HEADER false)");
        assertThat(folder.rows(read)).containsExactly("5", "NULL");
        folder.assertFails("COPY (VALUES ('a'), (NULL)) TO '@/a.csv' (HEADER false)", "last row", "option NULL");
    }

    @Test
    void aRowOfNullTextIsNeverLost() throws Exception {
        String copy = "COPY (SELECT * FROM (VALUES ('x', ''), (NULL, NULL)) v(a, b)) TO '@/a.csv' ";
        folder.assertFails(copy, "null in every column", "option NULL");
        assertThat(root.resolve("a.csv")).doesNotExist();
        folder.run(copy + "(NULL '\\N')");
        assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv', nullstr = '\\N')"))
                .containsExactly("x|", "NULL|NULL");
        folder.run(copy + "(NULL '')");
        assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv', skip_blank_rows = false)"))
                .containsExactly("x|", "NULL|NULL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.parquet"})
    void aFolderAboveTheNamedOneGivesNoColumn(String name) throws Exception {
        String read = name.endsWith("csv") ? "read_csv" : "read_parquet";
        folder.run("COPY (SELECT CAST(1 AS BIGINT) AS id) TO '@/run=5/lake/y=2/m=3/" + name + "'");
        for (String path : List.of("", "/", "/*/*/*", "/y=2", "/y=2/m=*/*", "/y=2/m=3/" + name)) {
            assertThat(folder.columns(read + "('@/run=5/lake" + path + "')"))
                    .as(path)
                    .isEqualTo("id BIGINT, y BIGINT, m BIGINT");
        }
        assertThat(folder.rows("SELECT * FROM " + read + "('@/run=5/lake', hive_partitioning = true)"))
                .containsExactly("1|5|2|3");
        folder.run("CREATE TABLE t (id INT, run INT, y INT)");
        folder.run("COPY t FROM '@/run=5/lake/*/*/" + name + "'");
        assertThat(folder.rows("SELECT * FROM t")).containsExactly("1|NULL|2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.json", "a.parquet"})
    void aFoldersValueIsNeverTakenForNull(String name) throws Exception {
        String read = "SELECT k IS NULL FROM read_" + name.substring(2) + "('@/lake') ORDER BY id";
        folder.run("COPY (SELECT 1 AS id) TO '@/lake/k=NULL/" + name + "'");
        assertThat(folder.rows(read)).containsExactly("true");
        folder.run("COPY (SELECT 2 AS id) TO '@/lake/k=__HIVE_DEFAULT_PARTITION__/" + name + "'");
        assertThat(folder.rows(read)).containsExactly("false", "true");
        folder.run("COPY (SELECT 3 AS id, 'x' AS k) TO '@/lake/k=x/" + name + "'");
        folder.assertFails(read, "k=NULL", "only in its folder's name");
    }

    @Test
    void anExportFollowsItsOptions() throws Exception {
        String copy = "COPY (SELECT * FROM (VALUES (-1.5, '=1+1'), (NULL, 'NA')) v(n, \"@s\")) TO '@/a.txt' ";
        folder.run(copy);
        assertThat(folder.read("a.txt")).isEqualTo("n,'@s\n-1.5,'=1+1\n,\"NA\"\n");
        folder.run(copy + "(HEADER false, DELIMITER ';', NULL 'NA', DECIMAL_SEPARATOR ',', ESCAPE_FORMULAS false)");
        assertThat(folder.read("a.txt")).isEqualTo("-1,5;=1+1\nNA;\"NA\"\n");
        folder.run(copy + "(BOM, NEW_LINE '\\r\\n', FORCE_QUOTE (n))");
        assertThat(folder.read("a.txt")).isEqualTo("\ufeffn,'@s\r\n\"-1.5\",'=1+1\r\n,\"NA\"\r\n");
        folder.assertFails(copy.replace("a.txt", "a.xlsx"), "not .xlsx");
        folder.run(copy + "WITH CSV HEADER DELIMITER AS '|'");
        assertThat(folder.read("a.txt")).startsWith("n|");
        folder.run(copy + "(FORMAT JSON, ARRAY)");
        assertThat(folder.read("a.txt")).isEqualTo("[\n{\"n\":-1.5,\"@s\":\"=1+1\"},\n{\"n\":null,\"@s\":\"NA\"}\n]\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.json", "a.parquet"})
    void aFailedExportLeavesTheOldFileAndNothingElse(String name) throws Exception {
        folder.write("out/" + name, "old");
        String query = "SELECT id, 1 / (90000 - id) AS x FROM generate_series(1, 100000) g(id)";
        folder.assertFails("COPY (" + query + ") TO '@/out/" + name + "'", "Division by zero");
        folder.assertFails("COPY (SELECT 1) TO '@/out/" + name + "' (COMPRESION gzip)", "'compression'?");
        assertThat(folder.read("out/" + name)).isEqualTo("old");
        assertThat(root.resolve("out").toFile().list()).containsExactly(name);
    }

    @Test
    void aBadRowCommitsNothing() throws Exception {
        folder.run("CREATE TABLE t (id INT NOT NULL, name VARCHAR)");
        String good = "id,name\n" + "1,a\n".repeat(10_000);
        folder.write("a.csv", good + "3000000000,b\n");
        folder.assertFails("COPY t FROM '@/a.csv'", "a.csv, line 10002, column 1 (id)", "3000000000");
        folder.write("a.csv", good + ",b\n");
        folder.assertFails("COPY t FROM '@/a.csv'", "line 10002", "NOT NULL");
        folder.write("a.csv", "x,7\n2,b\n");
        folder.assertFails("COPY t FROM '@/a.csv'", "line 1, column 1");
        assertThat(folder.rows("SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    void columnsAreMatchedByNameOrElseByPosition() throws Exception {
        folder.run("CREATE TABLE t (id INT, full_name VARCHAR, land VARCHAR DEFAULT 'PE')");
        folder.write("a.csv", "Full Name,ID\nAl,1\n");
        folder.run("COPY t FROM '@/a.csv'");
        folder.write("a.csv", "key,who,where\n2,Bo,SE\n");
        folder.run("COPY t FROM '@/a.csv'");
        folder.write("a.csv", "Cy,3\n");
        folder.run("COPY t (full_name, id) FROM '@/a.csv'");
        folder.write("a.csv", "id,age\n4,50\n");
        folder.assertFails("COPY t FROM '@/a.csv'", "no column 'age'", "ignore_extra_columns");
        folder.run("COPY t FROM '@/a.csv' (IGNORE_EXTRA_COLUMNS)");
        assertThat(folder.rows("SELECT * FROM t ORDER BY id"))
                .containsExactly("1|Al|PE", "2|Bo|SE", "3|Cy|PE", "4|NULL|PE");
        folder.write("a.csv", "Di,NO\n");
        folder.assertFails("COPY t (full_name, land) FROM '@/a.csv'", "option header");
    }

    @Test
    void parquetFilesAreUnitedWithTheColumnsOfTheirFolders() throws Exception {
        folder.run("COPY (SELECT 1 AS id) TO '@/lake/year=2023/a.parquet' (COMPRESSION gzip)");
        folder.run("COPY (SELECT 'x' AS note, 2 AS id) TO '@/b.parquet'");
        folder.write("lake/year=2024/b.parquet.gz", Folder.gzip(Files.readAllBytes(root.resolve("b.parquet"))));
        assertThat(folder.rows("SELECT * FROM read_parquet('@/lake', hive_partitioning = true) ORDER BY id"))
                .containsExactly("1|NULL|2023", "2|x|2024");
        assertThat(folder.rows("SELECT max(year), count(*) FROM read_parquet('@/lake') WHERE year < 2024"))
                .containsExactly("2023|1");
        folder.run("CREATE TABLE t (year INT, note VARCHAR, id BIGINT)");
        folder.run("COPY t FROM '@/lake/*/*' (FORMAT parquet)");
        assertThat(folder.rows("SELECT * FROM t ORDER BY id")).containsExactly("2023|NULL|1", "2024|x|2");
    }

    @Test
    void pathsMayLieInABucket() throws Exception {
        try (S3Server s3 = S3Server.start();
                Folder remote = new Folder(root, "&" + s3.urlOptions())) {
            String lake = "s3://" + s3.newBucket() + "/lake";
            remote.run("CREATE TABLE t (id INT, k INT)");
            for (String name : List.of("a.csv.gz", "a.json", "a.parquet")) {
                String to = " TO '" + lake + "/k=7/" + name + "'";
                remote.run("COPY (SELECT 1 AS id)" + to);
                remote.run("COPY (SELECT 2 AS id)" + to);
                remote.assertFails("COPY (SELECT 1 / (9000 - x) FROM generate_series(1, 9000) g(x))" + to, "zero");
                remote.run("COPY t FROM '" + lake + "/*/" + name + "'");
            }
            assertThat(remote.rows("SELECT * FROM t")).containsExactly("2|7", "2|7", "2|7");
            assertThat(remote.rows("SELECT * FROM read_csv('" + lake + "')")).containsExactly("2|7");
        }
    }

    @Test
    void theLimitsOfAConnectionHold() throws Exception {
        folder.run("CREATE TABLE t AS SELECT 1 AS id");
        folder.run("COPY t TO '@/a.csv'");
        folder.assertFails("COPY t TO '@/warehouse/main/t/metadata/v1.metadata.json'", "inside the table");
        try (Folder confined = new Folder(root, "&external_access=false");
                Folder readOnly = new Folder(root, "&read_only=true")) {
            confined.assertFails("SELECT * FROM read_csv('@/a.csv')", "external_access");
            confined.assertFails("SELECT * FROM read_json('@/warehouse/../*.csv')", "external_access");
            confined.assertFails("COPY t FROM '@/a.csv'", "external_access");
            confined.assertFails("COPY t TO '@/b.csv'", "external_access");
            assertThat(confined.run("COPY t TO '@/warehouse/b.csv'")).isOne();
            readOnly.assertFails("COPY t FROM '@/a.csv'", "read-only");
            readOnly.assertFails("COPY t TO '@/b.csv'", "read-only");
            readOnly.assertFails("SELECT 1 FROM read_csv('@/b.csv')", "No file matches");
        }
    }
}
