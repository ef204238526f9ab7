package io.lakehouse.sqllogic.limits;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
