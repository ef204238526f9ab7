package io.lakehouse.sqllogic.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The text of SHOW CREATE runs, and makes something that behaves as the original did. */
class ShowCreateTest {
    private Client client;

    @BeforeEach
    void connect(@TempDir Path directory) throws SQLException {
        client = new Client("jdbc:lakehouse:" + directory);
    }

    @AfterEach
    void close() throws SQLException {
        client.close();
    }

    private String makeAgain(String kind, String name) throws SQLException {
        String show = "SHOW CREATE " + kind + " " + name;
        String sql = client.rows(show).get(0);
        client.execute("DROP " + kind + " " + name);
        client.execute(sql);
        assertThat(client.rows(show)).containsExactly(sql);
        return sql;
    }

    @Test
    void aDeltaTableKeepsItsRules() throws SQLException {
        client.execute("""
                CREATE TABLE t (
                  id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH -5 INCREMENT BY -2),
                  day DATE,
                  y INT NOT NULL GENERATED ALWAYS AS (YEAR(day)) COMMENT 'derived',
                  amount INT DEFAULT 3,
                  CONSTRAINT paid CHECK (amount > 0))
                USING delta COMMENT 'c'
                TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.enableRowTracking' = 'true',
                  'delta.feature.allowColumnDefaults' = 'supported', 'owner' = 'sales')""");
        assertThat(makeAgain("TABLE", "t")).contains("'owner' = 'sales'");

        client.execute("INSERT INTO t (day) VALUES (DATE '2026-06-20')");
        assertThat(client.rows("SELECT id, y, amount, _row_id FROM t")).containsExactly("-5 2026 3 0");
        assertThatThrownBy(() -> client.execute("UPDATE t SET amount = 0")).hasMessageContaining("'paid'");
    }

    @Test
    void aHudiTableKeepsItsKeyAndOrdering() throws SQLException {
        client.execute("CREATE TABLE t (id INT, k INT, ts INT, city VARCHAR) USING hudi PARTITIONED BY (city)"
                + " TBLPROPERTIES ('primaryKey' = 'id, k', 'preCombineField' = 'ts', 'type' = 'mor')");
        assertThat(makeAgain("TABLE", "t")).contains("'type' = 'mor'");

        client.execute("INSERT INTO t VALUES (1, 1, 5, 'Lima'), (1, 2, 5, 'Lima')");
        client.execute("INSERT INTO t VALUES (1, 1, 4, 'Lima'), (1, 2, 6, 'Lima')");
        assertThat(client.rows("SELECT k, ts FROM t ORDER BY k")).containsExactly("1 5", "2 6");
    }

    @Test
    void aCloneBecomesAPlainTable() throws SQLException {
        client.execute("CREATE TABLE source USING hudi AS SELECT 1 AS id");
        client.execute("CREATE TABLE t SHALLOW CLONE source USING iceberg COMMENT 'copy'");
        assertThat(makeAgain("TABLE", "t"))
                .containsOnlyOnce("'copy'")
                .doesNotContain("gc.enabled", "cloned-from", "name-mapping");
        makeAgain("TABLE", "source");
    }

    @Test
    void aViewKeepsItsColumnNames() throws SQLException {
        client.execute("CREATE VIEW v (renamed) AS SELECT 1 AS id");
        assertThat(makeAgain("VIEW", "v")).doesNotContain("TBLPROPERTIES");
        assertThat(client.rows("SELECT renamed FROM v")).containsExactly("1");
    }
}
