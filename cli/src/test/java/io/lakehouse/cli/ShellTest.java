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
    void badArgumentsAreExplained() {
        assertThat(run("-f", "absent.sql")).isOne();
        assertThat(run("-f", "a.sql", "-c", "SELECT 1")).isEqualTo(2);
        assertThat(run("-c", "SELECT 1 /* open")).isOne();
        assertThat(err.toString()).contains("there is no file absent.sql", "mutually exclusive", "inside a /* comment");
    }

    @Test
    void aTerminalSessionSurvivesErrors() {
        InputStream typed = new ByteArrayInputStream("SELEKT;\nSELECT\n42;\nquit\nSELECT 43;".getBytes(UTF_8));
        assertThat(new Main(typed, new PrintWriter(out), new PrintWriter(err), true).run())
                .isZero();
        assertThat(out.toString()).contains("lakehouse> ", "-> ", "42").doesNotContain("43");
        assertThat(err.toString()).startsWith("Error");
    }

    private int run(String... arguments) {
        return new Main(InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), false)
                .run(arguments);
    }
}
