package io.lakehouse.sqllogic.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows through EXPLAIN that the passes do their work. That they keep answers is for the scripts to show. */
class PlanShapeTest {
    private Connection connection;

    @BeforeEach
    void createTables(@TempDir Path warehouse) throws SQLException {
        connection = DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
        run("CREATE TABLE small AS SELECT i AS id, i % 3 AS kind FROM generate_series(1, 10) g(i)");
        run("CREATE TABLE big AS SELECT i % 10 + 1 AS ref, i AS amount FROM generate_series(1, 1000) g(i)");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void whatCanHaveNoRowsReadsNoTable() throws SQLException {
        assertThat(plan("SELECT * FROM big JOIN small ON ref = id WHERE 1 = 0")).doesNotContain("Scan");
        assertThat(plan("SELECT * FROM (SELECT ref, count(*) FROM big GROUP BY ref) t LIMIT 0"))
                .doesNotContain("Scan");
    }

    @Test
    void aRestrictionReachesBothScansUnlessItsPassIsOff() throws SQLException {
        String query = "SELECT amount FROM big LEFT JOIN small ON ref = id WHERE id < 3";
        assertThat(plan(query))
                .contains("join inner", "filter: id < 3", "filter: ref < 3")
                .doesNotContain("kind");
        run("SET disabled_optimizer_passes = 'predicate_inference'");
        assertThat(plan(query)).contains("filter: id < 3").doesNotContain("ref < 3");
        run("SET disabled_optimizer_passes = 'all'");
        assertThat(plan(query)).contains("join left").doesNotContain("filter:");
        assertThatThrownBy(() -> run("SET disabled_optimizer_passes = 'join_ordr'"))
                .hasMessageContaining("join_order");
    }

    @Test
    void aKeyThatEveryBranchOfAnOrSharesIsHashed() throws SQLException {
        assertThat(plan("SELECT 1 FROM big, small WHERE (ref = id AND kind = 1) OR (ref = id AND amount = 2)"))
                .contains("Hash join");
    }

    @Test
    void usualSubqueriesReadEachTableOnce() throws SQLException {
        for (String condition : List.of(
                "EXISTS (SELECT 1 FROM big WHERE ref = id AND amount > kind)",
                "kind NOT IN (SELECT amount FROM big WHERE ref = id)",
                "kind < (SELECT count(*) FROM big WHERE ref = id)",
                "id = (SELECT ref FROM big WHERE amount = 7)")) {
            assertThat(plan("SELECT id FROM small WHERE " + condition))
                    .contains("Hash join")
                    .containsOnlyOnce("main.big")
                    .containsOnlyOnce("main.small")
                    .doesNotContain("Shared");
        }
    }

    @Test
    void costlyWorkThatIsUsedTwiceIsDoneOnce() throws SQLException {
        String totals = "SELECT ref, sum(amount) AS total FROM big GROUP BY ref";
        String query = "SELECT ref FROM totals WHERE total = (SELECT max(total) FROM totals)";
        assertThat(plan("WITH totals AS (" + totals + ") " + query))
                .contains("Shared")
                .containsOnlyOnce("main.big");
        run("CREATE VIEW totals AS " + totals);
        assertThat(plan(query)).contains("Shared").containsOnlyOnce("main.big");
    }

    @Test
    void aChainOfItemsThatEachUseTheLastTwiceDoesNotDouble() throws SQLException {
        String items = IntStream.range(1, 40)
                .mapToObj(i -> ", c%d AS (SELECT a.id FROM c%d a JOIN c%d b ON a.id = b.id)".formatted(i, i - 1, i - 1))
                .collect(Collectors.joining());
        assertThat(rows("WITH c0 AS (SELECT id FROM small)" + items + " SELECT count(*) FROM c39"))
                .containsExactly("10");
    }

    @Test
    void sixtyTablesAreJoinedWithoutACrossProduct() throws SQLException {
        String tables = IntStream.range(0, 60).mapToObj(i -> "small t" + i).collect(Collectors.joining(", "));
        String links = IntStream.range(1, 60)
                .mapToObj(i -> "t" + i + ".id = t" + (i / 2) + ".kind + 1")
                .collect(Collectors.joining(" AND "));
        String query = "SELECT count(*) FROM " + tables + " WHERE " + links;
        assertThat(plan(query)).doesNotContain("Nested-loop");
        assertThat(rows(query)).containsExactly("10");
    }

    @Test
    void aLimitedSortKeepsOnlyItsRows() throws SQLException {
        assertThat(plan("SELECT amount + 1 FROM big ORDER BY ref LIMIT 5"))
                .contains("Top 5")
                .doesNotContain("Sort");
    }

    @Test
    void aCachedPlanFollowsCommitsAndDefinitions() throws SQLException {
        run("CREATE VIEW v AS SELECT max(id) AS top FROM small");
        assertThat(rows("SELECT * FROM v")).containsExactly("10");
        run("INSERT INTO small VALUES (11, 0)");
        assertThat(rows("SELECT * FROM v")).containsExactly("11");
        run("ALTER TABLE small DROP COLUMN id");
        run("ALTER TABLE small ADD COLUMN id BIGINT DEFAULT 5");
        assertThat(rows("SELECT * FROM v")).containsExactly("5");
        run("CREATE OR REPLACE VIEW v AS SELECT min(amount) AS top FROM big");
        assertThat(rows("SELECT * FROM v")).containsExactly("1");
    }

    @Test
    void theSmallerSideIsHeldAlsoAfterItHasGrown() throws SQLException {
        String query = "SELECT kind, amount FROM small JOIN big ON ref = id";
        assertThat(plan(query)).containsSubsequence("main.big", "main.small");
        run("INSERT INTO small SELECT i, 0 FROM generate_series(11, 10000) g(i)");
        assertThat(plan(query)).containsSubsequence("main.small", "main.big");
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private String plan(String query) throws SQLException {
        return String.join("\n", rows("EXPLAIN " + query));
    }

    private List<String> rows(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.getString(1));
            }
            return rows;
        }
    }
}
