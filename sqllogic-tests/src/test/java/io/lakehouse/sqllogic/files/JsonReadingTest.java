package io.lakehouse.sqllogic.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JsonReadingTest {
    private static final String FIRST = "{\"id\":1,\"day\":\"2024-01-15\",\"tags\":[1.5,2],\"to\":{\"zip\":\"007\"}}";
    private static final String SECOND = "{\"to\":null,\"id\":2,\"day\":\"2024-02-03\"}";
    private static final String READ = "SELECT * FROM read_json('@/a.json')";

    private Folder folder;

    @BeforeEach
    void open(@TempDir Path root) throws SQLException {
        folder = new Folder(root, "");
    }

    @AfterEach
    void close() throws SQLException {
        folder.close();
    }

    static Stream<byte[]> variants() throws IOException {
        String lines = FIRST + "\n" + SECOND + "\n";
        return Stream.of(
                lines.getBytes(UTF_8),
                ("\ufeff" + lines.replace("\n", "\r\n\r\n")).getBytes(UTF_8),
                lines.getBytes(StandardCharsets.UTF_16),
                lines.replace(",", ",\n  ").getBytes(UTF_8),
                ("// export\n[" + FIRST + "," + SECOND + ",]").getBytes(UTF_8),
                lines.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3/$2/$1").getBytes(UTF_8),
                Folder.gzip(lines.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void everyFramingGivesTheSameRows(byte[] content) throws Exception {
        List<String> expected = List.of("1|2024-01-15|[1.5, 2.0]|{zip=007}", "2|2024-02-03|NULL|NULL");
        folder.write("a.json", content);
        assertThat(folder.columns("read_json('@/a.json')"))
                .isEqualTo("id BIGINT, day DATE, tags ARRAY<DOUBLE>, to ROW(zip VARCHAR)");
        assertThat(folder.rows(READ)).isEqualTo(expected);
        folder.run("CREATE TABLE t (ID INT, day DATE, tags ARRAY<DOUBLE>, \"to\" ROW(zip VARCHAR))");
        folder.run("COPY t FROM '@/a.json'");
        assertThat(folder.rows("SELECT * FROM t ORDER BY id")).isEqualTo(expected);
    }

    @Test
    void mixedAndLargeValuesLoseNothing() throws Exception {
        folder.write(
                "a.json", "{\"a\":1,\"b\":[1],\"c\":12345678901234567890}\n{\"a\":\"x\",\"b\":{\"k\":1.10},\"c\":1}");
        assertThat(folder.rows(READ)).containsExactly("1|[1]|12345678901234567890", "x|{\"k\":1.10}|1");
        folder.write("a.json", "[1, null, 3]");
        assertThat(folder.rows("SELECT json FROM read_json('@/a.json')")).containsExactly("1", "NULL", "3");
    }

    @Test
    void whatTheSampleDidNotShowIsAnError() throws Exception {
        String sampled = "SELECT * FROM read_json('@/a.json', sample_size = 1)";
        folder.write("a.json", "{\"a\":1}\n{\"a\":1.5}");
        folder.assertFails(sampled, "a.json, line 2, column 6 (a)", "sample_size");
        folder.write("a.json", "{\"a\":1}\n{\"a\":1,\"b\":2}");
        folder.assertFails(sampled, "line 2", "'b'");
        folder.write("a.json", "{\"a\":{\"x\":1}}\n{\"a\":{\"y\":1}}");
        folder.assertFails(sampled, "line 2", "(a/y)");
        assertThat(folder.rows("SELECT * FROM read_json('@/a.json', columns = {'a': 'MAP<VARCHAR, INT>'})"))
                .containsExactly("{x=1}", "{y=1}");
    }

    @Test
    void badJsonNamesItsPlace() throws Exception {
        folder.write("a.json", "{\"a\":1}\n{\"a\":}\n");
        folder.assertFails(READ, "a.json, line 2, column 6", "not JSON");
        folder.write("a.json", "[{\"a\":1},\n{\"a\":2}");
        folder.assertFails(READ, "line 2", "end-of-input");
        folder.write("a.json", "{\"a\":1,\"a\":2}");
        folder.assertFails(READ, "'a' twice");
        folder.write("a.json", "{\"a\":1}\n{\"a\":[{\"k\":1,\"k\":2}]}");
        folder.assertFails(READ, "line 2", "'k' twice");
        folder.write("a.json", "{\"a\":\"\\ud83d\"}");
        folder.assertFails(READ, "half a character");
        folder.write("a.json", "{\"a\":\"x\"}\n{\"a\":\"é\"}".getBytes(StandardCharsets.ISO_8859_1));
        folder.assertFails(READ, "line 2", "encoding");
    }

    @Test
    void filesAreUnitedByNameWithTheColumnsOfTheirFolders() throws Exception {
        folder.write("lake/day=2024-01-01/a.jsonl", "{\"id\":1}");
        folder.write("lake/day=2024-01-02/b.json.gz", Folder.gzip("[{\"n\":\"x\",\"id\":2.5}]".getBytes(UTF_8)));
        assertThat(folder.rows("SELECT * FROM read_json('@/lake/**') ORDER BY id"))
                .containsExactly("1.0|NULL|2024-01-01", "2.5|x|2024-01-02");
        folder.run("CREATE TABLE t (day DATE, id DOUBLE, n VARCHAR, source VARCHAR DEFAULT 'lake')");
        folder.run("COPY t FROM '@/lake' (FORMAT json)");
        assertThat(folder.rows("SELECT * FROM t ORDER BY id"))
                .containsExactly("2024-01-01|1.0|NULL|lake", "2024-01-02|2.5|x|lake");
    }

    @Test
    void aLargeFileIsReadInPieces() throws Exception {
        String record = "{\"n\":1,\"in\":[\n{\"s\":\"" + "x".repeat(1000) + "\"},\n{\"s\":\"}\"}\n]}\n";
        folder.write("a.json", record.repeat(17_000) + "{\"n\":true}");
        String read = " FROM read_json('@/a.json', sample_size = 10)";
        assertThat(folder.rows("SELECT count(*)" + read)).containsExactly("17001");
        folder.assertFails("SELECT sum(n)" + read, "line 68001, column 6 (n)");
    }
}
