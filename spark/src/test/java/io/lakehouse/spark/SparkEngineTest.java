package io.lakehouse.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is decided before anything is sent. No server listens at the address. */
class SparkEngineTest {
    private static final String TOKEN = "hunter2";

    @TempDir
    Path warehouse;

    private String remote;
    private Connection connection;

    @BeforeEach
    void connect() throws Exception {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            remote = "sc://127.0.0.1:" + free.getLocalPort();
        }
        connection = DriverManager.getConnection(
                "jdbc:lakehouse:" + warehouse + "?spark.remote=" + remote + "/;token=" + TOKEN);
        run(
                "CREATE TABLE t AS SELECT 1 AS id, 'a' AS name, 1.5e0 AS ratio, ARRAY[1] AS list, uuid() AS key, map(1.01, 1) AS weights, current_date AS day");
        run("CREATE TABLE keyed USING hudi TBLPROPERTIES ('primaryKey'='id') AS SELECT 1 AS id");
        run("SET engine=spark");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT regexp_like(name, 'a') FROM t                | regexp_like(VARCHAR, VARCHAR)
            SELECT random() FROM t                              | random()
            SELECT CAST(ratio AS VARCHAR) FROM t                | a cast from DOUBLE to VARCHAR
            SELECT key FROM t                                   | a value of type UUID
            SELECT list = ARRAY[1] FROM t                       | comparing, grouping or sorting
            SELECT mode(id) FROM t                              | the aggregate mode
            SELECT substring(name, 'a(.)') FROM t               | substring(VARCHAR, VARCHAR)
            SELECT TRY_CAST(list AS ARRAY<TINYINT>) FROM t      | a cast from ARRAY<INTEGER>
            SELECT CAST(weights AS MAP<DECIMAL(2,1), INT>) FROM t | a cast from MAP
            SELECT lag(id, id) OVER () FROM t                   | lag unless its argument 2 is a constant
            SELECT to_char(day, 'YYYY-DDD') FROM t              | the pattern 'YYYY-DDD'
            SELECT id/3.0/3/3/3/3/3/3/3/3/3/3/3 FROM t          | too long
            SELECT _pos FROM t                                  | the column _pos
            DELETE FROM t WHERE _pos = 0                        | the column _pos
            SELECT * FROM keyed                                 | not a committed version of an Iceberg or Delta table
            SELECT * FROM t, "t$history"                        | not a committed version of an Iceberg or Delta table
            """)
    void refusesWhatWouldMeanSomethingElse(String sql, String reason) {
        assertThatThrownBy(() -> run(sql))
                .isInstanceOf(SQLFeatureNotSupportedException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void explainsTheStatementPinnedToItsSnapshot() throws SQLException {
        String version = run("SELECT version FROM \"t$history\"");

        assertThat(run("EXPLAIN SELECT id FROM t WHERE name = 'x'' OR ${y}\\'"))
                .startsWith("On Spark at " + remote)
                .contains("VERSION AS OF " + version, "'x\\u0027 OR \\u0024{y}\\u005c'")
                .doesNotContain(TOKEN);
    }

    @Test
    void namesADeadServerWithoutItsToken() throws SQLException {
        assertThatThrownBy(() -> run("SELECT id FROM t"))
                .hasMessageContaining("Cannot reach Spark at " + remote + ": Connection refused")
                .hasMessageNotContaining(TOKEN);
        assertThat(connection.getMetaData().getURL()).doesNotContain(TOKEN);
    }

    @Test
    void refusesToWriteInATransaction() throws SQLException {
        connection.setAutoCommit(false);

        assertThatThrownBy(() -> run("UPDATE t SET id = 2"))
                .hasMessageContaining("cannot change rows in a transaction");
    }

    @Test
    void sendsNothingWithoutExternalAccess() throws SQLException {
        connection.close();
        connection = DriverManager.getConnection("jdbc:lakehouse:" + warehouse + "?external_access=false&engine=spark");
        run("SET spark.remote = '" + remote + "'");

        assertThatThrownBy(() -> run("SELECT id FROM t")).hasMessageContaining("external_access");
    }

    @Test
    void sendsNothingOfAnAttachedCatalogWithoutExternalAccess() throws SQLException {
        run("ATTACH '" + warehouse + "?external_access=false' AS confined");

        assertThatThrownBy(() -> run("SELECT id FROM confined.main.t")).hasMessageContaining("external_access");
        assertThatThrownBy(() -> run("INSERT INTO confined.main.t (id) SELECT 1"))
                .hasMessageContaining("external_access");
    }

    @Test
    void refusesATableThatSparkCannotOpen() throws SQLException {
        run("CREATE TABLE clock (id INT, at TIME)");

        assertThatThrownBy(() -> run("INSERT INTO clock (id) SELECT id FROM t")).hasMessageContaining("type TIME");
    }

    @Test
    void refusesADirectoryThatSparkWouldTakeForAVariable(@TempDir Path other) throws SQLException {
        run("RESET engine");
        run("ATTACH '" + other.resolve("${env.HOME}") + "' AS other");
        run("CREATE TABLE other.main.t AS SELECT 1 AS id");
        run("SET engine=spark");

        assertThatThrownBy(() -> run("SELECT id FROM other.main.t")).hasMessageContaining("fill in a variable");
    }

    @Test
    void refusesAChangeThatTheTableForbids() throws SQLException {
        run("CREATE TABLE ledger (id INT) USING delta TBLPROPERTIES ('delta.appendOnly'='true')");

        assertThatThrownBy(() -> run("UPDATE ledger SET id = 2")).hasMessageContaining("append");
    }

    @Test
    void loadsFilesHere(@TempDir Path files) throws Exception {
        Path file = Files.writeString(files.resolve("ids.csv"), "id\n7\n");
        run("CREATE TABLE ids (id INT)");
        run("COPY ids FROM '" + file + "'");
        run("RESET engine");

        assertThat(run("SELECT id FROM ids")).isEqualTo("7");
    }

    @ParameterizedTest
    @CsvSource({"use_ssl=yes, true or false", "token=é, ASCII", "key-bin=a, ASCII"})
    void refusesAParameterThatCannotBeSent(String parameter, String reason) throws SQLException {
        run("SET spark.remote = '" + remote + "/;" + parameter + "'");

        assertThatThrownBy(() -> run("SELECT id FROM t")).hasMessageContaining(reason);
    }

    @Test
    void refusesAMalformedAddress() throws SQLException {
        run("SET spark.remote = 'spark://" + TOKEN + "'");

        assertThatThrownBy(() -> run("SELECT id FROM t"))
                .hasMessageContaining("sc://host:port")
                .hasMessageNotContaining(TOKEN);
    }

    /** The first column, a row to a line. */
    private String run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            List<String> lines = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    lines.add(rows.getString(1));
                }
            }
            return String.join("\n", lines);
        }
    }
}
