package io.lakehouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void resultsAreAlignedAndControlCharactersSpelledOut() {
        assertThat(run("-c", "SELECT * FROM (VALUES (1, 'a' || chr(27)), (100, NULL)) t(n, text)"))
                .isZero();
        assertThat(out.toString().lines())
                .containsExactly("  n | text", "----+------", "  1 | a\\x1B", "100 | NULL", "(2 rows)", "");
    }

    @Test
    void semicolonsInQuotesAndCommentsEndNothing() {
        assertThat(run("-c", "-- it's; a comment\nSELECT 'a;''\nb' /* ; */ AS \"x;\";; /* the\nend; */"))
                .isZero();
        assertThat(out.toString()).contains("x;", "a;'\\nb").containsOnlyOnce("(1 row)");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndNamesTheLine() throws IOException {
        Path script = Files.writeString(
                folder.resolve("load.sql"), "CREATE TABLE t (id INT);\n\n-- next\nSELECT ix FROM t;\nDROP TABLE t;");
        assertThat(run(folder.toString(), "-f", script.toString())).isOne();
        assertThat(err.toString()).contains("line 4 of " + script, "'id'");
        assertThat(folder.resolve("main/t")).isDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void scriptsMayHaveAByteOrderMarkAndWindowsLineEnds(String charset) throws IOException {
        Path script =
                Files.writeString(folder.resolve("a.sql"), "\uFEFF-- é\r\nSELECT '東京';\r\n", Charset.forName(charset));
        assertThat(run("-f", script.toString())).isZero();
        assertThat(out.toString()).contains("\n東京");
    }

    @Test
    void noneOfAScriptInAnotherEncodingRuns() throws IOException {
        String text = "SELECT 1;\n" + "\n".repeat(100_000) + "SELECT 'é';";
        Path script = Files.writeString(folder.resolve("a.sql"), text, StandardCharsets.ISO_8859_1);
        assertThat(run("-f", script.toString())).isOne();
        assertThat(err.toString()).contains(script.toString(), "UTF-8");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void ignoredRowsAreCountedInAWarning() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "id,name\n1,a\n2\nx,c\n");
        String query = "SELECT count(*) FROM read_csv('" + file + "', ignore_errors = true);";
        String copy = "CREATE TABLE t (id INT, name VARCHAR); COPY t FROM '" + file + "' (IGNORE_ERRORS);";
        assertThat(run("-c", query + query + copy + "SELECT 1")).isZero();
        assertThat(err.toString().lines().map(line -> line.substring(0, line.indexOf(", column"))))
                .containsExactly(
                        "Warning: ignore_errors left out 1 row: " + file + ", line 3",
                        "Warning: ignore_errors left out 1 row: " + file + ", line 3",
                        "Warning: ignore_errors left out 2 rows, such as " + file + ", line 3");
    }

    @Test
    void anErrorDoesNotRepeatTheUrlOfAnAttach() {
        assertThat(run("-c", "ATTACH 'temp:a?token=hush' lake extra")).isOne();
        assertThat(err.toString()).contains("AS name").doesNotContain("hush");
    }

    @Test
    void badArgumentsAreExplained() {
        assertThat(run("-f", "absent.sql")).isOne();
        assertThat(run("-f", "a.sql", "-c", "SELECT 1")).isEqualTo(2);
        assertThat(run("-c", "SELECT 1 /* open")).isOne();
        assertThat(err.toString()).contains("there is no file absent.sql", "mutually exclusive", "inside a /* comment");
    }

    @Test
    void statementsEndWhereTheParserEndsThem() {
        String script =
                "SELECT $$a;'b$$ AS a$$; SELECT E'c''\\';d' /* x /* ; */ ; */; SELECT 'e\\'; SELECT $$f\n.help\n$$";
        assertThat(run("--csv", "-c", script)).isZero();
        assertThat(out.toString()).contains("\"a;'b\"\n", "\"c'';d\"\n", "\ne\\\n", "\"f\n.help\n\"");
    }

    @Test
    void wideCharactersTakeTwoColumnsAndMarksNone() {
        run("-c", "SELECT * FROM (VALUES ('東京', 1), ('e\u0301', 2), ('😀', 3)) t(s, n)");
        assertThat(out.toString().lines()).contains("-----+--", "東京 | 1", "e\u0301    | 2", "😀   | 3");
    }

    @Test
    void eachFormatHoldsTheResultAlone() {
        String sql = "CREATE TABLE t AS SELECT -1.50 AS n, '=a|\"b\"' AS s, '' AS e, CAST(NULL AS DATE) AS d; TABLE t";
        run("--csv", "--timer", "-c", sql);
        run("--format", "JSON", "-c", sql);
        run("-c", ".mode markdown\n" + sql);
        assertThat(out.toString().lines())
                .containsExactly(
                        "n,s,e,d",
                        "-1.50,\"'=a|\"\"b\"\"\",\"\",",
                        "[",
                        "{\"n\":-1.50,\"s\":\"=a|\\\"b\\\"\",\"e\":\"\",\"d\":null}",
                        "]",
                        "|     n | s       | e   | d    |",
                        "| ----: | ------- | --- | ---- |",
                        "| -1.50 | =a\\|\"b\" |     | NULL |",
                        "");
        assertThat(err.toString()).contains("1 row changed").containsPattern("Time: \\d+\\.\\d{3} s");
    }

    @Test
    void csvQuotesWhatAReaderCouldMistake() {
        run("--csv", "-c", "SELECT 'NULL' AS \"2023\", 1 AS n; SELECT * FROM (VALUES ('a'), (NULL)) v(s)");
        assertThat(out.toString().lines()).containsExactly("\"2023\",n", "\"NULL\",1", "\"s\"", "a", "");
    }

    @Test
    void aTransactionLeftOpenIsReported() {
        assertThat(run("-c", "BEGIN; SELECT 1; COMMIT")).isZero();
        assertThat(err.toString()).isEmpty();
        assertThat(run("-c", "/* load */ begin; SELECT 1")).isZero();
        assertThat(err.toString()).contains("rolled back");
    }

    @Test
    void nestedValuesAreJson() {
        run(
                "--json",
                "-c",
                "SELECT {'a b': [{'c': 1.5}], 'm': MAP(ARRAY[1], ARRAY[true])} AS x, CAST('NaN' AS DOUBLE) AS x,"
                        + " parse_json('[1]') AS v, INTERVAL '1' DAY AS i; SELECT 1 WHERE false");
        assertThat(out.toString().lines())
                .containsExactly(
                        "[",
                        "{\"x\":{\"a b\":[{\"c\":1.5}],\"m\":{\"1\":true}},\"x_1\":\"NaN\",\"v\":[1],\"i\":\"1 00:00:00\"}",
                        "]",
                        "[]");
    }

    @Test
    void aCaretPointsAtTheError() {
        assertThat(run("-c", "SELECT 1,\n\t'東京', nope")).isOne();
        assertThat(err.toString().lines().skip(1)).containsExactly("   '東京', nope", "           ^");
    }

    @Test
    void aPlanIsATreeThatATerminalGetsDrawn() {
        String sql =
                "EXPLAIN ANALYZE SELECT * FROM generate_series(1, 3) a(x) JOIN generate_series(1, 5) b(y) ON x = y";
        run("-c", sql);
        assertThat(out.toString()).contains("+- ", "(rows: 3").doesNotContain("plan\n", "\u001b");
        new Main(InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), Set.of(Main.Channel.OUT))
                .run("-c", sql);
        boolean plain = "dumb".equals(System.getenv("TERM")) || System.getenv("NO_COLOR") != null;
        assertThat(out.toString().contains("\u251c\u2500") && out.toString().contains("\u2514\u2500"))
                .isNotEqualTo(plain);
    }

    @Test
    void commandsWorkInAPipe() throws IOException {
        Path script = Files.writeString(folder.resolve("a b.sql"), "CREATE TABLE sales (id INT)");
        InputStream piped = new ByteArrayInputStream(
                (".read '" + script + "'\n\\dt\n.describe sales\n.help\n.quit\nSELECT 43;").getBytes(UTF_8));
        assertThat(new Main(piped, new PrintWriter(out), new PrintWriter(err), Set.of()).run())
                .isZero();
        assertThat(out.toString()).contains("sales", "INTEGER", ".timer").doesNotContain("43");
        assertThat(run("-c", ".mode xml")).isOne();
        assertThat(run("--help") + run("--version")).isZero();
        assertThat(out.toString()).contains("--format", "Exit codes", "Lakehouse 0.");
    }

    private int run(String... arguments) {
        return new Main(InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), Set.of())
                .run(arguments);
    }
}
