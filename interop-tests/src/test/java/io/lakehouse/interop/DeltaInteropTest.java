package io.lakehouse.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.peer.SparkPeer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaInteropTest {
    @TempDir
    static Path folder;

    private static SparkPeer spark;
    private static Connection connection;

    @BeforeAll
    static void start() throws IOException, SQLException {
        spark = SparkPeer.delta(folder.resolve("spark"), 1);
        connection = DriverManager.getConnection(
                "jdbc:lakehouse:" + folder.resolve("warehouse") + "?timezone=UTC&vacuum_retention_check=false");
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
            turns.oursUnchecked("CREATE TABLE $t SHALLOW CLONE " + source + " USING delta");
            CloneSources.checkClone(turns);
        }
        assertThat(turns("clone_from_iceberg").agreeOn("SELECT id FROM $t WHERE note = 1"))
                .containsExactly("6");
        CloneSources.convertSparksFolder(turns("converted"), "delta", folder.resolve("warehouse/main/converted"));
    }

    @Test
    void sparkReadsACloneThatKeepsPartOfItsSourcesPartitioning() throws SQLException {
        Turns turns = turns("partly");
        turns.oursUnchecked("CREATE TABLE transformed (id INT, day DATE, kind VARCHAR, shop VARCHAR, n INT DEFAULT 7)"
                + " PARTITIONED BY (month(day), bucket(2, id), kind)");
        turns.oursUnchecked("INSERT INTO transformed (id, day, kind, shop)"
                + " VALUES (1, DATE '2026-01-05', '', 'a'), (2, DATE '2026-02-05', NULL, 'b')");
        turns.oursUnchecked("ALTER TABLE transformed ADD PARTITION FIELD shop");
        turns.oursUnchecked("INSERT INTO transformed VALUES (3, NULL, 'x', 'a', 0)");
        turns.oursUnchecked("CREATE TABLE $t SHALLOW CLONE transformed USING delta");

        turns.sparks("INSERT INTO $t (id, shop) VALUES (4, 'a')", 4);
        assertThat(turns.agreeOn("SELECT id, n FROM $t WHERE shop = 'a'"))
                .containsExactlyInAnyOrder("1\t7", "3\t0", "4\t7");
        assertThat(turns.agreeOn("SELECT id FROM $t WHERE kind = '' OR day > DATE '2026-02-01'"))
                .containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void sparksChangeFeedIsOurs() throws SQLException {
        Turns turns = turns("feed");
        turns.oursUnchecked("""
                CREATE TABLE $t USING delta PARTITIONED BY (pt)
                TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.enableDeletionVectors' = 'true')
                AS SELECT CAST(i AS INT) AS id, CAST(i % 2 AS INT) AS pt, 0 AS n FROM generate_series(1, 8) g (i)""");
        turns.sparkRows("UPDATE $t SET n = 1 WHERE id = 1");
        turns.sparkRows("DELETE FROM $t WHERE id = 2");
        turns.oursUnchecked("MERGE INTO $t t USING (VALUES (3), (9)) s (id) ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET pt = 0 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 1, 2)");
        turns.oursUnchecked("OPTIMIZE $t");
        turns.oursUnchecked("DELETE FROM $t WHERE pt = 1");
        turns.oursUnchecked("INSERT OVERWRITE $t VALUES (4, 0, 0)");

        String query =
                "SELECT id, pt, n, _change_type, _commit_version, second(_commit_timestamp) FROM table_changes('%s', 1, 6)";
        assertThat(turns.ourRows(query.formatted("$t")))
                .containsExactlyInAnyOrderElementsOf(turns.sparkRows(query.formatted("$t")))
                .hasSize(15);
    }

    @Test
    void takingTurnsOnAPlainTable() throws SQLException, IOException {
        Turns turns = turns("plain");
        turns.ours(
                "CREATE TABLE $t USING delta PARTITIONED BY (shop) TBLPROPERTIES ('delta.checkpointInterval' = '5') AS SELECT * FROM (VALUES (1, 'a b+c%2F', 10), (2, 'a b+c%2F', 20), (3, 'é/=', 30), (4, NULL, 40)) v (id, shop, n)",
                4);
        turns.sparks("DELETE FROM $t WHERE id = 1", 3);
        turns.oursUnchecked("UPDATE $t SET n = n + 1 WHERE id < 4");
        turns.oursUnchecked("ALTER TABLE $t ADD COLUMN note VARCHAR");
        turns.oursUnchecked("RESTORE TABLE $t TO VERSION AS OF 1");
        turns.oursUnchecked("INSERT INTO $t VALUES (5, 'é/=', 50)");
        turns.oursUnchecked("OPTIMIZE $t");
        turns.oursUnchecked("VACUUM $t RETAIN 0 HOURS");

        assertThat(readFromOurCheckpoint("plain", 5).agreeOn("SELECT * FROM $t"))
                .containsExactlyInAnyOrder("2\ta b+c%2F\t20", "3\té/=\t30", "4\tNULL\t40", "5\té/=\t50");
    }

    @ParameterizedTest
    @CsvSource({"true, id", "false, name"})
    void takingTurnsWithColumnMappingAndTheChangeFeed(boolean vectors, String mapping)
            throws SQLException, IOException {
        Turns turns = turns(mapping);
        turns.oursUnchecked("""
   CREATE TABLE $t USING delta PARTITIONED BY (shop) TBLPROPERTIES (
     'delta.enableDeletionVectors' = '%s', 'delta.columnMapping.mode' = '%s', 'delta.enableChangeDataFeed' = 'true',
     'delta.enableRowTracking' = 'true', 'delta.enableInCommitTimestamps' = '%1$s', 'delta.checkpointInterval' = '5')
   AS SELECT CAST(i AS INT) AS id, 'x y' AS shop, 0 AS n FROM generate_series(1, 6) g (i)""".formatted(vectors, mapping));
        turns.oursUnchecked("DELETE FROM $t WHERE id = 1");
        turns.sparkRows("UPDATE $t SET n = 1 WHERE id = 2");
        turns.oursUnchecked("""
   MERGE INTO $t t USING (VALUES (2), (3), (7)) s (id) ON t.id = s.id
   WHEN MATCHED AND t.id = 3 THEN DELETE WHEN MATCHED THEN UPDATE SET n = 2
   WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'z', 3)""");

        String changes = "SELECT _commit_version, _change_type, id, shop, n FROM table_changes_by_path('"
                + directory(mapping) + "', 1)";
        assertThat(turns.sparkRows(changes))
                .containsExactlyInAnyOrder(
                        "1\tdelete\t1\tx y\t0",
                        "2\tupdate_preimage\t2\tx y\t0",
                        "2\tupdate_postimage\t2\tx y\t1",
                        "3\tupdate_preimage\t2\tx y\t1",
                        "3\tupdate_postimage\t2\tx y\t2",
                        "3\tdelete\t3\tx y\t0",
                        "3\tinsert\t7\tz\t3");

        turns.oursUnchecked("ALTER TABLE $t RENAME COLUMN n TO amount");
        turns.oursUnchecked("DELETE FROM $t WHERE id = 4");
        Turns copy = readFromOurCheckpoint(mapping, 5);
        assertThat(copy.ourRows("SELECT id, shop, amount, _row_id, _row_commit_version FROM $t"))
                .containsExactlyInAnyOrderElementsOf(copy.sparkRows(
                        "SELECT id, shop, amount, _metadata.row_id, _metadata.row_commit_version FROM $t"))
                .hasSize(4)
                .contains("2\tx y\t2\t1\t3", "5\tx y\t0\t4\t0");
    }

    @Test
    void sparkSkipsNoFileThatItNeedsByOurStatisticsAndPartitionValues() throws SQLException {
        Turns turns = turns("types");
        turns.oursUnchecked("""
   CREATE TABLE $t (id TINYINT, at TIMESTAMPTZ, local TIMESTAMP, part TIMESTAMPTZ, day DATE, f REAL, d DOUBLE,
     big DECIMAL(38, 10), s VARCHAR, r ROW(a INT, b ARRAY<INT>), m MAP<VARCHAR, INT>)
   USING delta PARTITIONED BY (part, day)""");
        turns.oursUnchecked("""
   INSERT INTO $t SELECT 1, t, t, t, DATE '1500-01-01', 1.1, d, 1234567890123456789012345678.0000000001,
     repeat('z', 300), ROW(7, ARRAY[1]), MAP['k', 2]
   FROM (VALUES (TIMESTAMP '1969-12-31 23:59:59.123456')) a (t), (VALUES (CAST('NaN' AS DOUBLE)), (1e0)) b (d)""");

        assertThat(turns.sparkRows("""
   SELECT id, r.b[0], m['k'] FROM $t WHERE at = '1969-12-31 23:59:59.123456' AND part = '1969-12-31 23:59:59.123456'
     AND local = TIMESTAMP_NTZ '1969-12-31 23:59:59.123456' AND day = '1500-01-01' AND f = 1.1F AND d > 2
     AND big = 1234567890123456789012345678.0000000001 AND s = repeat('z', 300) AND r.a = 7""")).containsExactly("1\t1\t2");
    }

    @Test
    void sparkKeepsTheConstraintsThatWeDeclare() throws SQLException {
        Turns turns = turns("rules");
        turns.oursUnchecked("""
   CREATE TABLE $t (id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 10 INCREMENT BY 5), n INT,
     twice INT GENERATED ALWAYS AS (n * 2), CONSTRAINT positive CHECK (n > 0)) USING delta""");
        turns.oursUnchecked("INSERT INTO $t (n) VALUES (1)");
        turns.sparkRows("INSERT INTO $t (n) VALUES (2)");
        assertThatThrownBy(() -> turns.sparkRows("INSERT INTO $t (n) VALUES (0)"))
                .hasMessageContaining("positive");
        turns.oursUnchecked("INSERT INTO $t (n) VALUES (3)");

        assertThat(turns.ourRows("SELECT * FROM $t")).containsExactlyInAnyOrder("10\t1\t2", "15\t2\t4", "20\t3\t6");
    }

    /** A copy of a table without the log before a checkpoint. Spark has not seen it, so has nothing of it cached. */
    private static Turns readFromOurCheckpoint(String name, long version) throws IOException {
        Path source = directory(name);
        String first = "%020d".formatted(version);
        assertThat(source.resolve("_delta_log/" + first + ".checkpoint.parquet"))
                .exists();
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                String fileName = file.getFileName().toString();
                if (!fileName.matches("\\d{20}\\..*") || fileName.compareTo(first) > 0) {
                    Files.copy(file, directory(name + "_copy").resolve(source.relativize(file)));
                }
            }
        }
        return turns(name + "_copy");
    }

    private static Turns turns(String name) {
        return new Turns(spark, connection, "delta.`" + directory(name) + "`", name);
    }

    private static Path directory(String name) {
        return folder.resolve("warehouse/main/" + name);
    }
}
