package io.lakehouse.interop;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.peer.SparkPeer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark's JDBC source, with its default dialect, on the single jar. */
class SparkJdbcInteropTest {
    private static final Path JAR =
            Path.of("../jdbc-driver/target/lakehouse-jdbc.jar").toAbsolutePath().normalize();

    @TempDir
    static Path directory;

    private static SparkPeer spark;
    private static Connection connection;

    @BeforeAll
    static void start() throws Exception {
        Assumptions.assumeTrue(Files.exists(JAR), JAR + " has not been built");
        connection = DriverManager.getConnection(url());
        spark = SparkPeer.iceberg(directory.resolve("unused"), directory.resolve("spark"), 2);
        spark.sql("ADD JAR '" + JAR + "'");
        spark.sql("USE spark_catalog");
    }

    @AfterAll
    static void stop() throws SQLException {
        if (spark != null) {
            spark.close();
            connection.close();
        }
    }

    private static String url() {
        return "jdbc:lakehouse:" + directory.resolve("warehouse") + "?timezone=UTC&simple_types=true";
    }

    private static String source(String options) {
        return " USING jdbc OPTIONS (driver 'io.lakehouse.jdbc.LakehouseDriver', url '" + url() + "', " + options + ")";
    }

    @Test
    void readsInPartitionsWithFiltersPushedDown() throws SQLException {
        Turns turns = new Turns(spark, connection, "events", "events");
        turns.oursUnchecked("""
                CREATE TABLE events AS
                SELECT id, CAST(id AS INT) % 7 AS k, CAST(id / 4.0 AS DECIMAL(9, 2)) AS amount, nullif('it''s ' || id, 'it''s 5') AS name,
                  DATE '2024-01-01' + CAST(id AS INT) AS day, id % 2 = 0 AS even, ARRAY[id] AS ids,
                  CAST(TIMESTAMP '2024-01-01 00:00:00.000001' AS TIMESTAMPTZ) AS instant
                FROM generate_series(1, 1000) g(id)""");
        spark.sql("CREATE TEMPORARY VIEW events"
                + source("dbtable 'events', partitionColumn 'id', lowerBound 1, upperBound 1000, numPartitions 3"));

        assertThat(turns.agreeOn("SELECT id, k, amount, name, day, even, ids FROM $t"))
                .hasSize(1000);
        assertThat(
                        turns.agreeOn(
                                "SELECT id FROM $t WHERE day > DATE '2024-02-01' AND k IN (1, 2) AND name LIKE 'it%9' AND even = false AND amount < 50"))
                .isNotEmpty();
        assertThat(turns.sparkRows(
                        "SELECT DISTINCT typeof(id), instant FROM $t WHERE instant > TIMESTAMP '2024-01-01 00:00:00'"))
                .containsExactly("bigint\t2024-01-01T00:00:00.000001Z");
        spark.sql("CREATE TEMPORARY VIEW totals" + source("query 'SELECT sum(amount) AS total FROM events'"));
        assertThat(spark.sql("SELECT total FROM totals")).containsExactly("125125.00");
    }

    @Test
    void createsAppendsAndOverwritesFromSeveralTasks() throws SQLException {
        String rows = """
                SELECT id, CAST(id AS INT) AS i, CAST(id % 100 AS TINYINT) AS tiny, CAST(id AS SMALLINT) AS small, CAST(id AS FLOAT) AS f, id / 8 AS d,
                  CAST(id AS DECIMAL(12, 2)) AS amount, IF(id = 1, NULL, id % 2 = 0) AS even, IF(id = 1, NULL, 'n' || id) AS name,
                  IF(id = 1, NULL, X'00FF') AS bytes, DATE '2024-02-29' AS day, TIMESTAMP '2024-02-29 01:02:03.000004' AS moment
                FROM range(0, 3000, 1, 2)""";
        Turns turns = new Turns(spark, connection, "expected", "written");
        turns.compare("id, i, tiny, small, f, d, amount, even, name, length(bytes), day, CAST(moment AS STRING)");
        spark.sql("CREATE TEMPORARY VIEW expected AS " + rows);

        turns.sparks("CREATE TABLE written" + source("dbtable 'written'") + " AS " + rows, 3000);
        assertThat(turns.ourRows("SELECT count(*) FROM \"written$history\" WHERE operation = 'append'"))
                .containsExactly("2");
        spark.sql("INSERT INTO written " + rows);
        assertThat(turns.ourRows("SELECT count(*) FROM $t")).containsExactly("6000");
        turns.sparks("INSERT OVERWRITE written " + rows, 3000);
        spark.sql("CREATE TEMPORARY VIEW truncating" + source("dbtable 'written', truncate true"));
        turns.sparks("INSERT OVERWRITE truncating " + rows, 3000);
    }
}
