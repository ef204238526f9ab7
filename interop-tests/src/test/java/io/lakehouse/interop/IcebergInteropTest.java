package io.lakehouse.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IcebergInteropTest {
    @TempDir
    static Path folder;

    private static SparkPeer spark;
    private static Connection connection;

    @BeforeAll
    static void start() throws IOException, SQLException {
        Path warehouse = folder.resolve("warehouse");
        spark = SparkPeer.iceberg(warehouse, folder.resolve("spark"), 1);
        connection = DriverManager.getConnection(
                "jdbc:lakehouse:" + warehouse + "?timezone=UTC&vacuum_retention_check=false");
    }

    @AfterAll
    static void stop() throws SQLException {
        spark.close();
        connection.close();
    }

    @Test
    void sparkReadsClonesAndConvertedFolders() throws SQLException {
        CloneSources.create(connection);
        for (String source : CloneSources.NAMES) {
            Turns turns = turns("clone_" + source);
            turns.oursUnchecked("CREATE TABLE $t SHALLOW CLONE " + source + " USING iceberg");
            CloneSources.checkClone(turns);
        }
        Turns clone = turns("clone_from_iceberg");
        clone.compare("id, note, _row_id");
        clone.sparks("UPDATE $t SET note = 2 WHERE id = 2", 5);
        assertThat(clone.ourRows("SELECT note, _change_type FROM table_changes('$t', '2000-01-01') WHERE id = 2"))
                .containsExactlyInAnyOrder("NULL\tinsert", "NULL\tupdate_preimage", "2\tupdate_postimage");
        assertThatThrownBy(() -> clone.sparkRows("CALL system.expire_snapshots('main.clone_from_iceberg')"))
                .hasMessageContaining("GC is disabled");
        CloneSources.convertSparksFolder(turns("converted"), "iceberg", folder.resolve("warehouse/main/converted"));
    }

    @ParameterizedTest
    @CsvSource({"1, copy-on-write", "2, copy-on-write", "2, merge-on-read", "3, copy-on-write", "3, merge-on-read"})
    void takingTurnsAtChangesEvolutionAndUpkeep(int version, String mode) throws SQLException {
        String name = "v" + version + "_" + mode.replace('-', '_');
        Turns turns = turns(name);
        String properties =
                "'format-version'='%d', 'write.delete.mode'='%2$s', 'write.update.mode'='%2$s', 'write.merge.mode'='%2$s'"
                        .formatted(version, mode);
        turns.ours(
                "CREATE TABLE $t (id INT NOT NULL, day DATE, shop STRING, amount DECIMAL(9, 2)) PARTITIONED BY (month(day)) TBLPROPERTIES ("
                        + properties + ")",
                0);
        if (version == 3) {
            turns.compare("*, _row_id, _last_updated_sequence_number");
        }

        changeRows(turns);
        evolve(turns);

        turns.ours("OPTIMIZE $t", 35);
        turns.sparks("DELETE FROM $t WHERE id = 20", 34);
        turns.ours("UPDATE $t SET amount = 0 WHERE id = 22", 34);
        turns.sparks("CALL lake.system.rewrite_data_files(table => '$t', options => map('rewrite-all', 'true'))", 34);
        turns.sparks("CALL lake.system.rewrite_manifests('$t')", 34);
        turns.ours("DELETE FROM $t WHERE id = 23", 33);
        turns.sparks("CALL lake.system.expire_snapshots('$t', TIMESTAMP '2999-01-01 00:00:00', 3)", 33);
        turns.ours("INSERT INTO $t (id) VALUES (300)", 34);
        turns.ours("VACUUM $t RETAIN 0 HOURS", 34);
        turns.sparks("DELETE FROM $t WHERE id = 300", 33);
        turns.ours("INSERT OVERWRITE $t SELECT * FROM $t WHERE id > 0", 33);
        turns.ours("TRUNCATE TABLE $t", 0);
    }

    private static void changeRows(Turns turns) throws SQLException {
        turns.ours(
                "INSERT INTO $t SELECT id, date_add('day', id * 3, DATE '1969-11-01'), 'a/b ' || CAST(id % 3 AS STRING), id FROM generate_series(1, 30) g(id)",
                30);
        turns.sparks("INSERT INTO $t SELECT id, NULL, '東京', id / 4 FROM range(31, 41)", 40);
        turns.ours("DELETE FROM $t WHERE id % 10 = 1", 36);
        turns.sparks("DELETE FROM $t WHERE id IN (2, 32)", 34);
        turns.ours("UPDATE $t SET amount = amount + 100 WHERE id % 10 = 3", 34);
        turns.sparks("UPDATE $t SET day = DATE '2024-02-29' WHERE id IN (3, 4)", 34);
        String merge = "MERGE INTO $t t USING (SELECT * FROM (VALUES (%d), (6), (%d)) v(id)) s ON t.id = s.id "
                + "WHEN MATCHED AND t.id <> 6 THEN DELETE WHEN MATCHED THEN UPDATE SET amount = t.amount * 2 "
                + "WHEN NOT MATCHED THEN INSERT (id, day, shop, amount) VALUES (s.id, NULL, 'new', 1)";
        turns.ours(merge.formatted(5, 100), 34);
        turns.sparks(merge.formatted(7, 101), 34);
        assertThat(turns.agreeOn("SELECT amount FROM $t WHERE id IN (3, 6)"))
                .containsExactlyInAnyOrder("103.00", "24.00");
    }

    private static void evolve(Turns turns) throws SQLException {
        turns.ours("ALTER TABLE $t ALTER COLUMN id TYPE BIGINT", 34);
        turns.sparks("ALTER TABLE $t ADD COLUMN note STRING", 34);
        turns.ours("ALTER TABLE $t RENAME COLUMN shop TO store", 34);
        turns.oursUnchecked("ALTER TABLE $t DROP PARTITION FIELD month(day)");
        turns.oursUnchecked("ALTER TABLE $t ADD PARTITION FIELD store");
        turns.sparks("ALTER TABLE $t ADD PARTITION FIELD bucket(2, id)", 34);
        turns.ours("INSERT INTO $t VALUES (5000000000, DATE '2000-01-01', 'a/b 1', 1, 'ours')", 35);
        turns.sparks("UPDATE $t SET note = 'theirs' WHERE id < 10", 35);
        assertThat(turns.agreeOn("SELECT note FROM $t WHERE id = 5000000000 AND store = 'a/b 1'"))
                .containsExactly("ours");
        turns.ours("ALTER TABLE $t DROP COLUMN note", 35);
        turns.sparks("ALTER TABLE $t ADD COLUMN note STRING", 35);
        assertThat(turns.agreeOn("SELECT count(note) FROM $t")).containsExactly("0");
    }

    @Test
    void aTableOfSparksSurvivesUpgradesWithItsDeletes() throws SQLException {
        Turns turns = turns("upgraded");
        turns.sparks(
                "CREATE TABLE $t USING iceberg TBLPROPERTIES ('format-version'='1') AS SELECT id FROM range(10)", 10);
        turns.ours("ALTER TABLE $t SET TBLPROPERTIES ('format-version'='2', 'write.delete.mode'='merge-on-read')", 10);
        turns.sparks("DELETE FROM $t WHERE id = 1", 9);
        turns.ours("DELETE FROM $t WHERE id = 2", 8);
        turns.ours("ALTER TABLE $t SET TBLPROPERTIES ('format-version'='3')", 8);
        turns.compare("id, _row_id");
        turns.ours("DELETE FROM $t WHERE id = 3", 7);
        turns.sparks("DELETE FROM $t WHERE id = 4", 6);
        turns.ours("OPTIMIZE $t", 6);
    }

    @Test
    void tagsBranchesAndRestoresMeanTheSameToBoth() throws SQLException {
        Turns turns = turns("refs");
        turns.ours("CREATE TABLE $t AS SELECT * FROM generate_series(1, 3) g(id)", 3);
        turns.oursUnchecked("ALTER TABLE $t CREATE TAG first");
        turns.sparks("ALTER TABLE $t CREATE BRANCH work", 3);
        turns.sparks("INSERT INTO $t.branch_work VALUES (4)", 3);
        turns.oursUnchecked("SET branch = 'work'; DELETE FROM $t WHERE id = 1; RESET branch");
        assertThat(turns.agreeOn("SELECT id FROM $t VERSION AS OF 'work'")).containsExactlyInAnyOrder("2", "3", "4");
        turns.ours("ALTER TABLE $t FAST FORWARD main TO work", 3);
        turns.sparks("INSERT INTO $t VALUES (5)", 4);
        turns.ours("RESTORE TABLE $t TO VERSION AS OF 'first'", 3);
        assertThat(turns.agreeOn("SELECT id FROM $t")).containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void everyTypeOfSparksCrossesInBothDirections() throws SQLException {
        Turns turns = turns("types");
        turns.compare(
                "b, f, d, wide, hex(bin), CAST(wall AS STRING), year(instant), hour(instant), s.a, element_at(s.list, 2), element_at(m, 'k')");
        turns.sparks("""
                CREATE TABLE $t USING iceberg AS SELECT TRUE b, 1.5F f, -2.25D d, 12345678901234567890123456789.123456789 wide,
                X'00FF' bin, TIMESTAMP_NTZ '1969-12-31 23:59:59.999999' wall, TIMESTAMP '1500-01-01 10:00:00' instant,
                named_struct('a', 1, 'list', array('x', 'y')) s, map('k', 7) m""", 1);
        turns.ours("INSERT INTO $t SELECT * FROM $t", 2);
        turns.ours("INSERT INTO $t (b) VALUES (NULL)", 3);
        turns.ours(
                "ALTER TABLE $t RENAME COLUMN s.list TO list2; ALTER TABLE $t RENAME COLUMN s.list2 TO list; OPTIMIZE $t",
                3);
    }

    private static Turns turns(String table) {
        return new Turns(spark, connection, "main." + table, table);
    }
}
