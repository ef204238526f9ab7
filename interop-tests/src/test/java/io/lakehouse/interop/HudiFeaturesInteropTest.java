package io.lakehouse.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.peer.SparkPeer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What the short turns of {@link HudiInteropTest} leave out, with the releases of Hudi for both table versions. */
@EnabledIfSystemProperty(named = "lakehouse.hudi.long", matches = "true")
@ParameterizedClass
@ValueSource(ints = {8, 9})
class HudiFeaturesInteropTest {
    @TempDir
    static Path folder;

    private static SparkPeer spark;
    private static Connection connection;

    @Parameter
    int version;

    @BeforeParameterizedClassInvocation
    static void start(int version) throws IOException, SQLException {
        Path scratch = folder.resolve("spark" + version);
        spark = version == 8 ? SparkPeer.hudi(scratch, 1) : SparkPeer.hudiOfVersion9(scratch, 1);
        // Hudi 1.1 would add a second row for a key.
        spark.sql("SET hoodie.spark.sql.insert.into.operation=upsert");
        connection = DriverManager.getConnection("jdbc:lakehouse:" + folder.resolve("warehouse" + version)
                + "?timezone=UTC&vacuum_retention_check=false&hudi.drop-indexes=true");
    }

    @AfterParameterizedClassInvocation
    static void stop() throws SQLException {
        spark.close();
        connection.close();
    }

    @Test
    void largeLogsReplacementsAndTheArchive() throws SQLException {
        Turns turns = turns("logs");
        turns.sparkRows("""
                CREATE TABLE $t (id STRING, ts BIGINT, n INT, price DECIMAL(9, 2), tags ARRAY<STRING>, a INT, b INT) USING hudi
                PARTITIONED BY (a, b) LOCATION '%s' TBLPROPERTIES (primaryKey = 'id', preCombineField = 'ts', type = 'mor')""".formatted(location("logs")));
        assertThat(location("logs").resolve(".hoodie/hoodie.properties"))
                .content()
                .contains("table.version=" + version);
        turns.compare("id, ts, n, price, element_at(tags, 1), a, _hoodie_record_key");
        turns.oursUnchecked("""
                INSERT INTO $t SELECT CAST(i AS STRING) || repeat('é', CAST(i % 3 AS INT)), 1, i, i, ARRAY['x'], i % 2, 0
                FROM generate_series(1, 3000) g(i)""");
        turns.oursUnchecked("BEGIN");
        turns.oursUnchecked("UPDATE $t SET price = -price, tags = ARRAY['y'] WHERE n <= 2000");
        turns.oursUnchecked("DELETE FROM $t WHERE n % 10 = 0");
        turns.ours("COMMIT", 2700);
        turns.oursUnchecked("VACUUM $t RETAIN 0 HOURS");

        turns.sparkRows("SET hoodie.index.type=BLOOM");
        turns.sparkRows("SET hoodie.write.complex.keygen.validation.enable=false");
        turns.sparks("""
                INSERT INTO $t SELECT concat(id, repeat('é', CAST(id % 3 AS INT))) id, 2L ts, 0 n, 1 price, array('z') tags, 1 a, 0 b
                FROM range(1, 3000, 14)""", 2700);
        turns.sparkRows("RESET hoodie.index.type");
        turns.sparkRows("SET hoodie.compact.inline.max.delta.commits=1");
        turns.sparks("CALL run_compaction(op => 'run', table => '$t')", 2700);
        turns.sparkRows("RESET hoodie.compact.inline.max.delta.commits");

        turns.oursUnchecked("DELETE FROM $t WHERE a = 0");
        turns.ours("OPTIMIZE $t ORDER BY price", 1500);
        turns.oursUnchecked("VACUUM $t RETAIN 0 HOURS");
        turns.sparks("INSERT INTO $t VALUES ('3', 3, 3, 3, NULL, 1, 0), ('new', 3, 3, 3, NULL, 0, 0)", 1501);
        assertThat(
                        turns.sparkRows(
                                "CALL show_archived_commits(table => '$t', limit => 100, start_ts => '2000', end_ts => '9999')"))
                .map(row -> row.split("\t", -1)[0])
                .containsExactlyInAnyOrderElementsOf(
                        turns.ourRows("SELECT version FROM \"logs$history\" WHERE is_archived"))
                .isNotEmpty();
    }

    @Test
    void generatedKeysAndNewColumns() throws SQLException {
        Turns turns = turns("keyless");
        turns.oursUnchecked(
                "CREATE TABLE $t (n INT, pt STRING) USING hudi PARTITIONED BY (pt) TBLPROPERTIES ('type' = 'mor')");
        turns.oursUnchecked("INSERT INTO $t VALUES (1, 'a'), (1, 'a'), (2, 'b'), (3, 'b')");
        turns.oursUnchecked("UPDATE $t SET pt = 'a' WHERE n = 2");
        turns.oursUnchecked("ALTER TABLE $t ADD COLUMN note STRING");
        turns.oursUnchecked("ALTER TABLE $t ALTER COLUMN n TYPE BIGINT");
        turns.oursUnchecked("INSERT INTO $t VALUES (9000000000, 'b', 'wide')");
        turns.sparkRows("CREATE TABLE $t USING hudi LOCATION '" + location("keyless") + "'");
        turns.compare("n, pt, note, _hoodie_record_key");
        turns.sparkRows("SET hoodie.spark.sql.insert.into.operation=insert");
        turns.sparks("INSERT INTO $t (n, note, pt) VALUES (1, 'again', 'a')", 6);
        turns.sparkRows("SET hoodie.spark.sql.insert.into.operation=upsert");
        turns.sparks("UPDATE $t SET note = 'seen' WHERE n = 2", 6);
        turns.ours("DELETE FROM $t WHERE note = 'again'", 5);
    }

    @Test
    void indexesAreDroppedAndSparkWritesOn() throws SQLException {
        Turns turns = turns("indexed");
        turns.sparkRows("SET hoodie.metadata.record.index.enable=true");
        turns.sparkRows("""
                CREATE TABLE $t (id INT, ts BIGINT, name STRING) USING hudi LOCATION '%s'
                TBLPROPERTIES (primaryKey = 'id', preCombineField = 'ts')""".formatted(location("indexed")));
        turns.sparkRows("INSERT INTO $t VALUES (1, 1, 'a'), (2, 1, 'b')");

        turns.sparkRows("RESET hoodie.metadata.record.index.enable");
        assertThat(location("indexed").resolve(".hoodie/metadata/record_index")).isDirectory();

        turns.compare("id, ts, name");
        turns.oursUnchecked("INSERT INTO $t VALUES (2, 2, 'c'), (3, 2, 'c')");
        assertThat(turns.agreeOn("SELECT name FROM $t WHERE id = 3")).containsExactly("c");
        turns.sparks("INSERT INTO $t VALUES (3, 3, 'd')", 3);
    }

    @Test
    void columnsThatSparkRenamedOrAddedAgainAreFoundById() throws SQLException {
        Turns turns = turns("evolved");
        turns.sparkRows("""
                CREATE TABLE $t (id INT, ts BIGINT, a STRING, b STRING, s STRUCT<x: INT>) USING hudi LOCATION '%s'
                TBLPROPERTIES (primaryKey = 'id', preCombineField = 'ts', type = 'mor')""".formatted(location("evolved")));
        turns.sparkRows("INSERT INTO $t VALUES (1, 1, 'a1', 'b1', struct(1)), (2, 1, 'a2', 'b2', struct(2))");
        turns.sparkRows("SET hoodie.schema.on.read.enable=true");
        turns.sparkRows("SET hoodie.datasource.write.schema.allow.auto.evolution.column.drop=true");
        turns.sparkRows("ALTER TABLE $t DROP COLUMN b");
        turns.sparkRows("INSERT INTO $t VALUES (2, 2, 'a3', struct(3))");
        turns.sparkRows("ALTER TABLE $t RENAME COLUMN a TO b");
        turns.sparkRows("ALTER TABLE $t RENAME COLUMN s.x TO y");
        turns.sparkRows("ALTER TABLE $t ADD COLUMNS (a STRING)");

        assertThat(turns.agreeOn("SELECT id, a, b FROM $t")).containsExactlyInAnyOrder("1\tNULL\ta1", "2\tNULL\ta3");
        // Hudi 1.0 itself gives null for a renamed member of a struct in a log.
        assertThat(turns.ourRows("SELECT s.y FROM $t")).containsExactlyInAnyOrder("1", "3");

        turns.sparkRows("RESET hoodie.schema.on.read.enable");
        assertThat(turns.ourRows("SELECT id FROM $t WHERE b = 'a1'")).containsExactly("1");
        assertThatThrownBy(() -> turns.oursUnchecked("DELETE FROM $t")).hasMessageContaining("schema.on.read");
    }

    private static Turns turns(String table) {
        return new Turns(spark, connection, table, table);
    }

    private Path location(String table) {
        return folder.resolve("warehouse" + version + "/main/" + table);
    }
}
