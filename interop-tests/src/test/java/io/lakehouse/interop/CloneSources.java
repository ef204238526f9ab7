package io.lakehouse.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A table of each format with the same four live rows, a partition column and a deleted row. */
final class CloneSources {
    static final List<String> NAMES = List.of("from_iceberg", "from_delta", "from_hudi");
    private static final String COLUMNS = "id, shop, s.x, element_at(l, 1), amount";
    private static final List<String> ROWS =
            List.of("2\ta b+c%2F\t2\t2\t2.50", "3\ta b+c%2F\t3\t3\t3.50", "4\té\t4\t4\t4.50", "5\tNULL\t5\t5\t5.50");

    private CloneSources() {}

    /** The Iceberg table has also had a column renamed, and one dropped and added again. */
    static void create(Connection connection) throws SQLException {
        String rows = """
                 PARTITIONED BY (shop) AS
                SELECT id, shop, CAST(ROW(id) AS ROW(x INT)) AS s, ARRAY[id] AS l, CAST(id + 0.5 AS DECIMAL(9, 2)) AS amount
                FROM (VALUES (1, 'a b+c%2F'), (2, 'a b+c%2F'), (3, 'a b+c%2F'), (4, 'é'), (5, NULL)) v (id, shop)""";
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE from_iceberg" + rows.replace("AS amount", "AS price, 1 AS note"));
            statement.execute("ALTER TABLE from_iceberg RENAME COLUMN price TO amount");
            statement.execute("ALTER TABLE from_iceberg DROP COLUMN note");
            statement.execute("ALTER TABLE from_iceberg ADD COLUMN note INT");
            statement.execute("INSERT INTO from_iceberg (id, shop, note) VALUES (0, 'é', 1), (6, 'é', 1)");
            statement.execute(
                    "CREATE TABLE from_delta USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')"
                            + rows);
            statement.execute(
                    "CREATE TABLE from_hudi USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = 'mor')" + rows);
            for (String name : NAMES) {
                statement.execute("DELETE FROM " + name + " WHERE id < 2");
            }
        }
    }

    /** Both engines must read the clone's rows, by a filter that uses partitions and statistics too. */
    static void checkClone(Turns turns) throws SQLException {
        assertThat(turns.agreeOn("SELECT " + COLUMNS + " FROM $t WHERE id <> 6"))
                .containsExactlyInAnyOrderElementsOf(ROWS);
        assertThat(turns.agreeOn("SELECT id FROM $t WHERE shop = 'a b+c%2F' AND amount > 3"))
                .containsExactly("3");
    }

    /** Has Spark write Hive-partitioned Parquet, with its INT96 timestamps, and has us convert the folder. */
    static void convertSparksFolder(Turns turns, String format, Path folder) throws SQLException {
        turns.sparkRows(
                "CREATE TABLE spark_catalog.default.plain USING parquet PARTITIONED BY (y, shop) LOCATION '" + folder
                        + "' AS SELECT id, TIMESTAMP '2026-01-02 03:04:05' AS seen, y, shop"
                        + " FROM VALUES (1, 2025, 'a/b:c'), (2, 2026, NULL) v (id, y, shop)");
        turns.oursUnchecked("CONVERT TO " + format + " '" + folder + "'");
        assertThat(turns.agreeOn("SELECT id, hour(seen), y + 1, shop FROM $t"))
                .containsExactlyInAnyOrder("1\t3\t2026\ta/b:c", "2\t3\t2027\tNULL");
    }
}
