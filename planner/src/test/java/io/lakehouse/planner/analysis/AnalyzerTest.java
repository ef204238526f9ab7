package io.lakehouse.planner.analysis;

import static io.lakehouse.planner.analysis.SampleTables.analyze;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lakehouse.planner.algebra.RowsNode;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.planner.parser.Parser;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import org.apache.calcite.sql.SqlSelect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalyzerTest {
    private static final List<String> SEED_QUERIES = List.of(
            "SELECT id + 1 AS n , count ( * ) FILTER ( WHERE name LIKE 'a' ESCAPE '!' ) FROM t GROUP BY ROLLUP ( id ) , 1"
                    + " HAVING sum ( id ) BETWEEN 1 AND 2 ORDER BY n DESC NULLS FIRST LIMIT 1 OFFSET ?",
            "WITH RECURSIVE r ( n ) AS ( VALUES ( 1 ) UNION ALL SELECT n + 1 FROM r ) SELECT * FROM r LEFT JOIN LATERAL"
                    + " ( SELECT n AS k ) u ON k IN ( 1 , 2 ) , t FOR VERSION AS OF 1 x NATURAL JOIN t y",
            "SELECT DISTINCT ON ( id ) sum ( id ) OVER ( w ROWS BETWEEN 1 PRECEDING AND CURRENT ROW ) , s . x :: TEXT ,"
                    + " nums [ 1 ] FROM t , UNNEST ( nums ) WITH ORDINALITY u ( e , i ) WINDOW w AS ( ORDER BY day )",
            "SELECT CASE id WHEN 1 THEN day + INTERVAL '1' DAY ELSE NULL END , ( id , 1 ) IN ( SELECT 1 , 2 ) , { fn"
                    + " ucase ( name ) } FROM t WHERE NOT EXISTS ( TABLE t ) OR id > ALL ( SELECT 1 ) IS NOT NULL");

    @Test
    void labelsAColumnByItsNameAndAnExpressionByItsText() {
        assertThat(analyze("SELECT ID, t.name AS Alias, s.x, day::text, count(*)  OVER (), id /* c */+ 1 FROM t")
                        .columns())
                .extracting(ResultColumn::label)
                .containsExactly("Id", "Alias", "x", "day", "count(*) OVER ()", "id + 1");
    }

    @Test
    void tracesPlainColumnsToTheirTable() {
        assertThat(analyze("SELECT k, k + 1 FROM (SELECT id AS k FROM t)").columns())
                .extracting(ResultColumn::origin)
                .containsExactly(
                        Optional.of(new ResultColumn.Origin("lakehouse", "main", "t", "Id")), Optional.empty());
    }

    @Test
    void saysNeverNullOnlyWhereNoRowCanBe() {
        assertThat(analyze("SELECT a.id, b.id, (SELECT id FROM t) FROM t a LEFT JOIN t b ON true")
                        .columns())
                .extracting(ResultColumn::nullable)
                .containsExactly(false, true, true);
        assertThat(analyze("SELECT id FROM t GROUP BY ROLLUP (id)").columns())
                .extracting(ResultColumn::nullable)
                .containsExactly(true);
        assertThat(analyze("SELECT id FROM t UNION ALL SELECT nums[1] FROM t").columns())
                .extracting(ResultColumn::nullable)
                .containsExactly(true);
    }

    @Test
    void infersTheTypesOfUnboundParameters() {
        assertThat(analyze("SELECT ?, CAST(? AS UUID) FROM t WHERE day > ? AND name LIKE ? AND id IN (?) LIMIT ?")
                        .parameterTypes())
                .containsExactly(
                        DataType.NULL,
                        DataType.UUID,
                        DataType.DATE,
                        DataType.VARCHAR,
                        DataType.INTEGER,
                        DataType.BIGINT);
    }

    @Test
    void takesTheTypesOfBoundParameters() {
        assertThat(analyze("SELECT id + ? FROM t", DataType.DOUBLE).columns())
                .extracting(ResultColumn::type)
                .containsExactly(DataType.DOUBLE);
    }

    @Test
    void holdsAnExpressionToTheRulesOfItsOwnClause() {
        SqlSelect select = (SqlSelect) Parser.parseQuery("SELECT 1 FROM t");
        select.getSelectList().set(0, new Form.InClause("SET", Parser.parseExpression("rank() OVER ()")).node());

        assertThatThrownBy(() -> new Analyzer(new SampleTables(), List.of()).analyze(select))
                .hasMessageContaining("A window function is not allowed in SET");
    }

    @Test
    void refusesAViewThatReadsItself() {
        assertThatThrownBy(() -> analyze("TABLE looped")).hasMessageContaining("View 'looped' reads itself");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "SELECT # ( # 1 # )",
                "SELECT # abs( # 1 # )",
                "SELECT # 'NOT ' # true # ''",
                "SELECT # '' # 1 # + 1",
                "SELECT # '' # 1 # ::int",
                "SELECT # 'CASE WHEN true THEN ' # 1 # ' END'",
                "SELECT NULL:: # ARRAY< # INT # >",
                "'' # 'SELECT * FROM (' # SELECT 1 # )",
                "'' # 'WITH w AS (' # SELECT 1 # ) SELECT 1",
                "SELECT 1 FROM # '' # t # ', t'"
            })
    void refusesDeepNesting(String start, String open, String middle, String close) {
        IntFunction<String> nested = depth -> start + " " + open.repeat(depth) + middle + close.repeat(depth);

        assertThat(analyze(nested.apply(100)).columns()).hasSize(1);
        assertThatThrownBy(() -> analyze(nested.apply(20_000)))
                .isInstanceOfSatisfying(
                        LakehouseException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }

    @Test
    void takesLongFlatLists() {
        int count = 5_000;
        assertThat(analyze("VALUES (1, 'a')" + ", (2.5, NULL)".repeat(count)).root())
                .isInstanceOfSatisfying(
                        RowsNode.class, rows -> assertThat(rows.rows()).hasSize(count + 1));
        assertThat(analyze("SELECT id = 0" + " OR id BETWEEN 1 AND 2 AND name LIKE 'a'".repeat(count) + " FROM t")
                        .columns())
                .hasSize(1);
        assertThat(analyze("SELECT 1" + " UNION ALL SELECT 2".repeat(count))
                        .root()
                        .getInputs())
                .hasSize(count + 1);
    }

    @Test
    void refusesAnExpressionThatWouldGrowExponentially() {
        String nested = "CASE ".repeat(40) + "id" + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(40);

        assertThatThrownBy(() -> analyze("SELECT " + nested + " FROM t")).hasMessageContaining("too large to repeat");
    }

    /** Swaps, drops and repeats the tokens of valid queries. */
    @Test
    void failsOnlyWithOurOwnException() {
        Random random = new Random(1);
        List<String> vocabulary = List.of(String.join(" ", SEED_QUERIES).split(" ", -1));
        for (int round = 0; round < Integer.getInteger("analyzer.mutations", 3_000); round++) {
            List<String> tokens = new ArrayList<>(
                    List.of(SEED_QUERIES.get(round % SEED_QUERIES.size()).split(" ", -1)));
            int position = random.nextInt(tokens.size());
            tokens.subList(position, Math.min(tokens.size(), position + random.nextInt(4)))
                    .clear();
            int borrowed = random.nextInt(vocabulary.size() - 2);
            tokens.addAll(position, vocabulary.subList(borrowed, borrowed + random.nextInt(3)));
            String sql = String.join(" ", tokens);

            Throwable failure = catchThrowable(() -> analyze(sql));

            if (failure != null) {
                assertThat(failure)
                        .as(sql)
                        .isInstanceOf(LakehouseException.class)
                        .hasMessageStartingWith("Line ");
            }
        }
    }
}
