package io.lakehouse.planner.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What scripts cannot reach: parameters, descriptions, controls and streamed rows. */
class CommandTest {
    @TempDir
    Path warehouse;

    private Sql sql;

    @BeforeEach
    void createTable() {
        sql = Sql.open(warehouse, Map.of());
        sql.execute("CREATE TABLE t (id INT NOT NULL, pt VARCHAR DEFAULT 'a') PARTITIONED BY (pt)");
        sql.execute("INSERT INTO t VALUES (1, 'a'), (2, 'a'), (3, 'b')");
    }

    @AfterEach
    void close() {
        sql.close();
    }

    @Test
    void aStatementIsDescribedBeforeItRuns() {
        Command.Description query =
                sql.session().prepare("SELECT id AS n FROM t WHERE pt = ?").describe();
        assertThat(query.columns())
                .containsExactly(new ResultColumn(
                        "n",
                        DataType.INTEGER,
                        false,
                        Optional.of(new ResultColumn.Origin("lakehouse", "main", "t", "id"))));
        assertThat(query.parameterTypes()).containsExactly(DataType.VARCHAR);
        for (String change : List.of(
                "INSERT INTO t (pt, id) VALUES (?, ?)",
                "UPDATE t SET pt = ? WHERE id = ?",
                "DELETE FROM t WHERE pt = ? AND id > ?",
                "MERGE INTO t USING t s ON s.pt = ? WHEN MATCHED THEN UPDATE SET id = ?")) {
            assertThat(sql.session().prepare(change).describe().parameterTypes())
                    .as(change)
                    .containsExactly(DataType.VARCHAR, DataType.INTEGER);
        }
    }

    @Test
    void aPastVersionIsDescribedBeforeItIsNamed() {
        Command query = sql.session().prepare("SELECT id FROM t FOR VERSION AS OF ? WHERE pt = ?");
        assertThat(query.describe().columns()).extracting(ResultColumn::type).containsExactly(DataType.INTEGER);
        assertThat(query.describe().parameterTypes()).last().isEqualTo(DataType.VARCHAR);
        assertThatThrownBy(() -> sql.execute("SELECT id FROM t FOR VERSION AS OF ?", Parameter.NULL))
                .hasMessageContaining("VERSION AS OF takes");
    }

    @Test
    void aValueKeepsItsOwnTypeInAComparison() {
        Parameter fraction = new Parameter(DataType.decimal(2, 1), new BigDecimal("1.5"));
        assertThat(sql.execute("DELETE FROM t WHERE id = ?", fraction)).isZero();
        assertThat(sql.execute("DELETE FROM t WHERE id = ?", Parameter.NULL)).isZero();
        assertThat(sql.execute("DELETE FROM t WHERE id > ?", fraction)).isEqualTo(2);
    }

    @Test
    void aVersionMayBeAParameter() {
        Object first = sql.rows("SELECT version FROM \"t$history\"").get(0).get(0);
        sql.execute("TRUNCATE TABLE t");
        assertThat(sql.rows("SELECT id FROM t FOR VERSION AS OF ?", new Parameter(DataType.BIGINT, first)))
                .hasSize(3);
    }

    @Test
    void maxRowsLimitsResultsButNotWrites() {
        assertThat(Sql.rows(run("SELECT * FROM t", new Controls(Duration.ZERO, 2))))
                .hasSize(2);
        assertThat(Sql.rows(run("SHOW ALL", new Controls(Duration.ZERO, 2)))).hasSize(2);
        assertThat(run("UPDATE t SET id = 0", new Controls(Duration.ZERO, 2))).isEqualTo(new Result.Count(3));
    }

    @Test
    void streamedRowsAreMatchedByNameAndCast() {
        Schema columns = Schema.of(Field.of("ID", DataType.BIGINT));
        BatchReader rows = BatchReader.of(List.of(Batch.ofRows(columns.types(), List.of(List.of(7L), List.of(8L)))));
        assertThat(sql.session().insert("main.\"t\"", columns, rows, Controls.unlimited()))
                .isEqualTo(2);
        assertThat(sql.rows("SELECT * FROM t WHERE id > 3 ORDER BY id"))
                .containsExactly(List.of(7, "a"), List.of(8, "a"));
    }

    @Test
    void aWriteThatIsCancelledAfterItsLastRowCommitsNothing() {
        Controls controls = Controls.unlimited();
        Schema columns = Schema.of(Field.of("id", DataType.INTEGER));
        BatchReader source = BatchReader.of(List.of(Batch.ofRows(columns.types(), List.of(List.of(7)))));
        BatchReader cancelling = new BatchReader() {
            @Override
            public Batch next() {
                Batch batch = source.next();
                if (batch == null) {
                    controls.cancel();
                }
                return batch;
            }

            @Override
            public void close() {}
        };
        assertThatThrownBy(() -> sql.session().insert("t", columns, cancelling, controls))
                .hasMessageContaining("cancelled");
        assertThat(sql.text("SELECT count(*) FROM t")).isEqualTo("3");
    }

    @Test
    void aFailedBatchLeavesItsTransactionAsItWas() {
        sql.execute("BEGIN");
        sql.execute("DELETE FROM t WHERE id = 3");
        List<List<Parameter>> divisors =
                List.of(List.of(new Parameter(DataType.INTEGER, 2)), List.of(new Parameter(DataType.INTEGER, 0)));
        Command update = sql.session().prepare("UPDATE t SET id = id / ?");
        assertThatThrownBy(() -> update.executeBatch(divisors, Controls.unlimited()))
                .hasMessageContaining("zero");
        sql.execute("COMMIT");
        assertThat(sql.text("SELECT id FROM t ORDER BY id")).isEqualTo("1\n2");
    }

    @Test
    void aDeleteOfWholeFilesDoesNotOpenThem() throws IOException {
        Files.delete(
                Path.of(sql.text("SELECT DISTINCT _file FROM t WHERE pt = 'a'").replaceFirst("^file:", "")));
        assertThat(sql.execute("DELETE FROM t WHERE pt = ?", new Parameter(DataType.VARCHAR, "a")))
                .isEqualTo(2);
        assertThat(sql.text("SELECT id FROM t")).isEqualTo("3");
    }

    @Test
    void explainChangesNothingUnlessItAnalyzes() {
        assertThat(sql.text("EXPLAIN UPDATE t SET id = 0 WHERE pt = 'b'")).contains("Update main.t", "Scan");
        assertThat(sql.text("SELECT min(id) FROM t")).isEqualTo("1");
        assertThat(sql.text("EXPLAIN ANALYZE UPDATE t SET id = 0 WHERE pt = 'b'"))
                .contains("rows changed: 1", "skipped");
        assertThat(sql.text("SELECT min(id) FROM t")).isEqualTo("0");
    }

    @Test
    void aSortedInsertKeepsItsOrderWhetherOrNotItIsMeasured() {
        String create = "CREATE OR REPLACE TABLE u AS SELECT id FROM generate_series(0, 49999) g(id) ORDER BY id DESC";
        String misplaced = "SELECT count(*) FROM u WHERE id + _pos <> 49999";
        sql.execute(create);
        assertThat(sql.text(misplaced)).isEqualTo("0");
        assertThat(sql.text("EXPLAIN ANALYZE " + create)).contains("rows changed: 50000", "time:");
        assertThat(sql.text(misplaced)).isEqualTo("0");
    }

    @Test
    void showCreateTableGivesSqlThatMakesTheSameTable() {
        sql.execute("""
                CREATE TABLE "odd ""name" ("select" DATE DEFAULT DATE '2026-01-02' COMMENT 'it''s',
                  r ROW("a b" INT NOT NULL COMMENT 'inner'), m MAP<VARCHAR, ARRAY<DECIMAL(9, 2)>>, n BIGINT NOT NULL,
                  z TIMESTAMPTZ DEFAULT '2026-01-02 03:04:05+02:00', b VARBINARY DEFAULT X'00FF', d DOUBLE DEFAULT 0.1)
                PARTITIONED BY (month("select"), bucket(4, n)) COMMENT 'odd' TBLPROPERTIES ('format-version'='3', 'a'='b')""");
        sql.execute("ALTER TABLE \"odd \"\"name\" WRITE ORDERED BY n DESC NULLS FIRST");
        String show = "SHOW CREATE TABLE \"odd \"\"name\"";
        String script = sql.text(show);
        sql.execute("DROP TABLE \"odd \"\"name\"");
        sql.execute("SET timezone = 'Asia/Tokyo'");
        sql.session().split(script).forEach(sql::execute);
        assertThat(sql.text(show))
                .isEqualTo(script)
                .contains(
                        "DEFAULT DATE '2026-01-02'",
                        "INTEGER NOT NULL COMMENT 'inner'",
                        "bucket(4, \"n\")",
                        "DESC NULLS FIRST");
    }

    private Result run(String statement, Controls controls) {
        return sql.session().prepare(statement).execute(List.of(), controls);
    }
}
