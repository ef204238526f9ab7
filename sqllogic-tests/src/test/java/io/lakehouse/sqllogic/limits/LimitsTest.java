package io.lakehouse.sqllogic.limits;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.cache.SharedCaches;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What docs/limits.md allows works, and what it does not is refused, all from a thread with a small stack. */
class LimitsTest {
    private static final int TERMS = 2_000;
    private static final String LIMIT_EXCEEDED = "54000";

    @TempDir
    Path warehouse;

    private Caller caller;

    @BeforeEach
    void connect() throws SQLException {
        caller = new Caller(warehouse);
        caller.run("CREATE TABLE t AS SELECT 1 AS x");
    }

    @AfterEach
    void disconnect() throws SQLException {
        caller.close();
    }

    @Test
    void generatedChainsGiveTheRightAnswers() throws SQLException {
        String sum = Long.toString((long) TERMS * (TERMS + 1) / 2);
        assertThat(caller.run("SELECT " + chain(" + ", i -> i + " * x") + " FROM t"))
                .containsExactly(sum);
        assertThat(caller.run("SELECT " + chain(" - ", i -> "-x * " + i) + " FROM t"))
                .containsExactly(Long.toString(Long.parseLong(sum) - 2));
        assertThat(caller.run("SELECT " + chain(" || ", i -> i % 2 == 0 ? "x + " + i : "'-'") + " FROM t"))
                .containsExactly(chain("", i -> i % 2 == 0 ? Integer.toString(1 + i) : "-"));
        assertThat(caller.run("SELECT cardinality([x]" + " || [x]".repeat(99) + ") FROM t"))
                .containsExactly("100");
        assertThat(caller.run("SELECT x FROM t WHERE " + chain(" OR ", i -> "x + " + i + " = " + TERMS)))
                .containsExactly("1");
        assertThat(caller.run("SELECT CASE " + chain(" ", i -> "WHEN x * 999 = " + i + " THEN -" + i) + " END FROM t"))
                .containsExactly("-999");
        assertThat(caller.run("SELECT sum(n) FROM (" + chain(" UNION ALL ", i -> "SELECT " + i + " AS n") + ")"))
                .containsExactly(sum);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2000 | SELECT | (                    | x        | ' * 1)'  | FROM t
            2000 | SELECT | abs(                 | x        | )        | FROM t
            2000 | SELECT | '- '                 | x        | ''       | FROM t
            2000 | SELECT | ''                   | x        | ::bigint | FROM t
            500  | SELECT | 'CASE WHEN x = 0 THEN 0 ELSE ' | x | ' END' | FROM t
            400  | SELECT x FROM t WHERE | 'NOT NOT ' | x = 1 | ''     | ''
            200  | ''     | SELECT x * 1 AS x FROM ( | TABLE t  | ) WHERE x > 0 | ''
            60   | SELECT | '(SELECT '           | 1        | )        | ''
            100  | SELECT 1 FROM | ''            | t        | ', t'    | ''
            100  | ''     | ''                   | TABLE t  | ' EXCEPT SELECT 2' | ''
            """)
    void nestingWorksUpToALimit(int depth, String start, String open, String middle, String close, String end)
            throws SQLException {
        IntFunction<String> nested =
                levels -> start + " " + open.repeat(levels) + middle + close.repeat(levels) + " " + end;
        assertThat(caller.run(nested.apply(depth))).containsExactly("1");
        caller.assertRefused(nested.apply(10_001), LIMIT_EXCEEDED, "ore than 10");
    }

    @Test
    void aShortStatementMayBeDeepThroughAView() throws SQLException {
        caller.run("CREATE VIEW v AS SELECT " + chain(" + ", i -> "x") + " AS y FROM t");
        caller.run("INSERT INTO t SELECT y FROM v");
        caller.run("UPDATE t SET x = " + chain(" + ", i -> "x") + " WHERE x > 1");
        assertThat(caller.run("SELECT x FROM t ORDER BY x")).containsExactly("1", Integer.toString(TERMS * TERMS));
        assertThat(caller.run("EXPLAIN SELECT y FROM v")).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta", "hudi"})
    void theDeepestTypeIsStoredAndRead(String format) throws SQLException {
        String array = "[".repeat(100) + "7" + "]".repeat(100);
        String row = "{a: ".repeat(100) + "7" + "}".repeat(100);
        caller.run("CREATE TABLE deep" + Caller.using(format, "") + " AS SELECT 1 AS id, " + array + " AS items, " + row
                + " AS fields");
        try (Statement onAnOrdinaryStack = caller.connection().createStatement()) {
            onAnOrdinaryStack.execute("UPDATE deep SET items = items");
        }
        assertThat(caller.run("SELECT items FROM deep")).containsExactly(array);
        assertThat(caller.run("SELECT fields" + ".a".repeat(100) + " FROM deep"))
                .containsExactly("7");
        caller.assertRefused("CREATE TABLE deeper AS SELECT [items] AS items FROM deep", LIMIT_EXCEEDED, "100 levels");
        caller.assertRefused(
                "SELECT " + "[".repeat(21) + "items" + "]".repeat(21) + " FROM deep", LIMIT_EXCEEDED, "120 levels");
    }

    @Test
    void doublingIsStopped() {
        String start = "SELECT 1 AS a";
        caller.assertRefused(
                "SELECT *, *, *, * FROM (".repeat(8) + start + ")".repeat(8), LIMIT_EXCEEDED, "32767 columns");
        caller.assertRefused("SELECT repeat('x', 100000000)", LIMIT_EXCEEDED, "64 MB");
        caller.assertRefused(
                "SELECT zip(a" + ", a".repeat(300) + ") FROM (SELECT sequence(1, 100000 * x) AS a FROM t)",
                LIMIT_EXCEEDED,
                "64 MB");
        caller.assertRefused("SELECT sequence(1, 2000000)", LIMIT_EXCEEDED, "1000000 elements");
        caller.assertRefused(
                "CREATE TABLE wide (" + chain(",", 32_768, i -> "c" + i + " INT") + ")", LIMIT_EXCEEDED, "32767");
    }

    @Test
    void patternsCannotRunAway() throws SQLException {
        String text = "repeat('a', 100000 * x)";
        assertThat(caller.run("SELECT regexp_like(" + text + " || '!', '^(a+)+$') FROM t"))
                .containsExactly("false");
        assertThat(caller.run("SELECT regexp_count(" + text + ", 'a') FROM t")).containsExactly("100000");
        assertThat(caller.run("SELECT " + text + " LIKE repeat('%a', 50) || '%b' FROM t"))
                .containsExactly("false");
        String needle = "repeat('a', 20000) || 'b' || repeat('a', 20000)";
        assertThat(caller.run("SELECT strpos(" + text + " || " + needle + ", " + needle + ") FROM t"))
                .containsExactly("100001");
        caller.assertRefused("SELECT regexp_like('a', '((a{99}){99}){99}')", LIMIT_EXCEEDED, "too complex");
        caller.assertRefused(
                "SELECT regexp_like(" + text + ", repeat('a?', 20000)) FROM t", LIMIT_EXCEEDED, "too many steps");
        caller.assertRefused(
                "SELECT regexp_count(repeat('a', 9000 * x), 'a*b|a|z{999}') FROM t", LIMIT_EXCEEDED, "too many steps");
        caller.assertRefused(
                "SELECT " + text + " LIKE '%' || repeat('_', 50000) || 'b%' FROM t", LIMIT_EXCEEDED, "too many steps");
    }

    /** The library would never finish compiling those that are refused. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (?i)\\x{1C80}                       | ''  | refused
            [\\x{100}-\\x{FFFF}]                | i   | refused
            a((?si)[^]Ā-가])                    | ''  | refused
            (?i:\\Qᲈ\\E)                        | ''  | refused
            (?i)(?-i:x)?[[:alpha:]\\d\\t-가]    | ''  | refused
            (?-i:[\\x{100}-\\x{FFFF}])A         | i   | true
            ((?i)x)?[\\x{100}-\\x{FFFF}]        | ''  | true
            [\\x00-\\x{10FFFF}][a-z]            | i   | true
            [a-z-가]A                           | i   | true
            [\\pL-가]B                          | i   | false
            """)
    void ignoringCaseEnds(String pattern, String flags, String outcome) throws SQLException {
        String sql = "SELECT regexp_like('가a', '" + pattern + "', '" + flags + "')";
        if (outcome.equals("refused")) {
            caller.assertRefused(sql, "0A000", "U+1C80");
        } else {
            assertThat(caller.run(sql)).containsExactly(outcome);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            strpos(text, repeat('a', 50000), -40000)                | too many steps
            locate(repeat('a', 50000) + 'b', text, 2)               | too many steps
            split_part(text, repeat('a', 50000) + 'b', -1)          | too many steps
            translate(text, repeat('b', 50000), '')                 | too many steps
            trim(text, repeat('b', 50000) + 'a')                    | too many steps
            split_to_map(text, repeat('a', 50000) + 'b', '=')       | too many steps
            normalize(text + repeat(chr(769) + chr(803), 600))      | combining marks
            format_datetime(now(), text + text)                     | 100000 characters
            regexp_like(text, repeat('(a?)', 1001))                 | too complex
            regexp_like(text, repeat('[\\x{2000}-\\x{FFFF}]', 200), 'i') | too complex
            """)
    void noFunctionWorksForHoursOnOneValue(String call, String partOfMessage) {
        caller.assertRefused(
                "SELECT " + call.replace("+", "||") + " FROM (SELECT repeat('a', 100000 * x) AS text FROM t)",
                LIMIT_EXCEEDED,
                partOfMessage);
    }

    @Test
    void whatMultipliesThePlanIsBounded() throws SQLException {
        IntFunction<String> windows =
                count -> "SELECT " + chain(", ", count, i -> "sum(x) OVER (ORDER BY x + " + i + ")") + " FROM t";
        assertThat(caller.run(windows.apply(300))).containsExactly("1");
        caller.assertRefused(windows.apply(1001), LIMIT_EXCEEDED, "1000 different windows");
        caller.assertRefused(
                "SELECT " + chain(", ", 1001, i -> "count(DISTINCT x + " + i + ")") + " FROM t",
                LIMIT_EXCEEDED,
                "1000 DISTINCT");
        caller.assertRefused(
                "SELECT 1 FROM t GROUP BY ROLLUP (" + chain(", ", 800, i -> "x + " + i) + ")",
                LIMIT_EXCEEDED,
                "grouping sets times");
        assertThat(caller.run("SELECT " + "try(".repeat(100) + "x" + ")".repeat(100) + " FROM t"))
                .containsExactly("1");
        caller.assertRefused(
                "SELECT " + "try(".repeat(101) + "x" + ")".repeat(101) + " FROM t", LIMIT_EXCEEDED, "100 levels");
    }

    /** JSON parsers stop at 50,000 characters for a name and 20 million for a string, unless told otherwise. */
    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void longMetadataIsReadAgain(String format) throws SQLException {
        caller.run("CREATE TABLE wordy USING " + format + " COMMENT '" + "c".repeat(20_000_001) + "' TBLPROPERTIES ('"
                + "k".repeat(50_001) + "' = '') AS SELECT 7 AS n");
        SharedCaches.clear();
        assertThat(caller.run("SELECT n FROM wordy")).containsExactly("7");
    }

    @Test
    void jsonMayHoldALongString() throws SQLException {
        assertThat(
                        caller.run(
                                "SELECT length(json_extract_string('[\"' || repeat('a', 20000001 * x) || '\"]', '$[0]')) FROM t"))
                .containsExactly("20000001");
    }

    @Test
    void aVeryLongNameIsRefusedLikeAnyOther() {
        String name = "a".repeat(300_000);
        caller.assertRefused("SELECT " + name + "b FROM (SELECT 1 AS " + name + "c)", "42", "does not exist");
        caller.assertRefused(
                "SELECT * FROM read_csv('" + warehouse + "/a".repeat(200_000) + "')", LIMIT_EXCEEDED, "path is longer");
    }

    @Test
    void aTimeLimitReachesIntoOneLongMatch() throws SQLException {
        try (Statement statement = caller.connection().createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement
                            .executeQuery("SELECT regexp_like(repeat('a', 1900000 * x), 'a{999}[bc]') FROM t")
                            .next())
                    .isInstanceOf(SQLTimeoutException.class);
        }
    }

    @Test
    void aLargeArrayIsNotCopiedForEachOfItsElements() throws SQLException {
        String arrays = "(SELECT sequence(1, n) AS a FROM (VALUES 3, 100000, 2, 50000) v(n))";
        assertThat(caller.run("SELECT count(*) FROM " + arrays + ", UNNEST(a) u(i) WHERE a[i] = i AND a[-1] >= i"))
                .containsExactly("150005");
    }

    private static String chain(String separator, IntFunction<String> term) {
        return chain(separator, TERMS, term);
    }

    private static String chain(String separator, int count, IntFunction<String> term) {
        return IntStream.rangeClosed(1, count).mapToObj(term).collect(joining(separator));
    }
}
