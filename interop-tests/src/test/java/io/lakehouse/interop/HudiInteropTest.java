package io.lakehouse.interop;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.peer.SparkPeer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark with Hudi and Lakehouse take turns on one table of each type. Hudi's metadata table is on, as by default. */
class HudiInteropTest {
    @TempDir
    static Path folder;

    private static SparkPeer spark;
    private static Connection connection;

    @BeforeAll
    static void start() throws IOException, SQLException {
        spark = SparkPeer.hudi(folder.resolve("spark"), 1);
        connection = DriverManager.getConnection(
                "jdbc:lakehouse:" + folder.resolve("warehouse") + "?timezone=UTC&vacuum_retention_check=false");
    }

    @AfterAll
    static void stop() throws SQLException {
        spark.close();
        connection.close();
    }

    @Test
    void copyOnWriteTableOfOurs() throws SQLException {
        Turns turns = turns("cow");
        turns.oursUnchecked("""
                CREATE TABLE $t (id INT, ts BIGINT, price DECIMAL(9, 2), tags ARRAY<STRING>, s ROW(a INT, m MAP<STRING, DATE>), shop STRING)
                USING hudi PARTITIONED BY (shop) TBLPROPERTIES ('primaryKey' = 'id', 'preCombineField' = 'ts')""");
        turns.oursUnchecked("""
                INSERT INTO $t VALUES (1, 10, -1.5, ARRAY['x', 'z'], ROW(7, MAP(ARRAY['k'], ARRAY[DATE '2024-01-31'])), '../a:1 %2F'),
                  (2, 10, 2, NULL, NULL, '../a:1 %2F'), (3, 10, 3, NULL, NULL, 'b'), (4, 10, 4, NULL, NULL, NULL)""");
        turns.sparkRows("CREATE TABLE $t USING hudi LOCATION '" + location("cow") + "'");
        turns.compare(
                "id, ts, price, element_at(tags, 1), s.a, element_at(s.m, 'k'), shop, _hoodie_record_key, _hoodie_commit_time");

        // With this index, a key that our Bloom filters or ranges missed would get a second row.
        turns.sparkRows("SET hoodie.index.type=BLOOM");
        turns.sparks(
                "INSERT INTO $t VALUES (2, 11, 20, NULL, NULL, '../a:1 %2F'), (4, 11, 40, NULL, NULL, NULL), (5, 1, 5, array('y'), NULL, 'b')",
                5);
        turns.sparkRows("RESET hoodie.index.type");
        assertThat(location("cow").resolve(".hoodie/metadata")).isDirectory();
        turns.ours(
                "INSERT INTO $t (id, ts, price, shop) VALUES (2, 5, 0, '../a:1 %2F'), (3, 12, 30, 'b'), (6, 1, 6, 'c')",
                6);
        assertThat(turns.agreeOn("SELECT id FROM $t WHERE shop = '../a:1 %2F'")).hasSize(2);
        turns.ours("DELETE FROM $t WHERE shop = 'b'", 4);
        turns.oursUnchecked("VACUUM $t RETAIN 0 HOURS");
        turns.sparks("INSERT INTO $t VALUES (3, 1, 3, NULL, NULL, 'b'), (6, 2, 60, NULL, NULL, 'c')", 5);
        turns.ours("INSERT OVERWRITE $t SELECT * FROM $t WHERE id < 4", 3);
    }

    @Test
    void mergeOnReadTableOfSparks() throws SQLException {
        Turns turns = turns("mor");
        turns.sparkRows("""
                CREATE TABLE $t (id INT, day DATE, ts BIGINT, price DECIMAL(12, 2), tags ARRAY<STRING>) USING hudi LOCATION '%s'
                TBLPROPERTIES (primaryKey = 'id,day', preCombineField = 'ts', type = 'mor')""".formatted(location("mor")));
        turns.compare("id, day, ts, price, element_at(tags, 1), _hoodie_record_key");
        turns.sparks(
                "INSERT INTO $t SELECT CAST(id AS INT) id, DATE '2024-01-31' day, 10L ts, id price, array('x') tags FROM range(8)",
                8);
        turns.oursUnchecked("UPDATE $t SET price = -price, tags = ARRAY['y'] WHERE id < 3");
        turns.ours("DELETE FROM $t WHERE id = 3", 7);
        turns.sparks("""
                MERGE INTO $t t USING (SELECT CAST(id AS INT) id, DATE '2024-01-31' day, 11L ts FROM range(2, 6, 2)) s
                ON t.id = s.id AND t.day = s.day WHEN MATCHED THEN UPDATE SET t.price = 99, t.ts = s.ts""", 7);
        turns.ours("OPTIMIZE $t", 7);
        turns.oursUnchecked("UPDATE $t SET ts = 12 WHERE id = 5");
        turns.oursUnchecked("DELETE FROM $t WHERE id = 6");
        turns.sparkRows("SET hoodie.compact.inline.max.delta.commits=1");
        turns.sparks("CALL run_compaction(op => 'run', table => '$t')", 6);
        assertThat(turns.ourRows("SELECT DISTINCT content FROM \"mor$files\"")).containsExactly("data");
        turns.oursUnchecked("DELETE FROM $t WHERE id = 7");
        turns.oursUnchecked("INSERT INTO $t VALUES (7, DATE '2024-01-31', 1, 7, NULL)");
        turns.oursUnchecked("UPDATE $t SET ts = 2 WHERE id = 5");
        turns.oursUnchecked("VACUUM $t RETAIN 0 HOURS");
        turns.sparks(
                "INSERT INTO $t VALUES (7, DATE '2024-01-31', 3, 70, NULL), (5, DATE '2024-01-31', 1, 50, NULL)", 6);
    }

    private static Turns turns(String table) {
        return new Turns(spark, connection, table, table);
    }

    private static Path location(String table) {
        return folder.resolve("warehouse/main/" + table);
    }
}
