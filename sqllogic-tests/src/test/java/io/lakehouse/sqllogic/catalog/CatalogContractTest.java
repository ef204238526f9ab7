package io.lakehouse.sqllogic.catalog;

import static io.lakehouse.sqllogic.catalog.Checks.fails;
import static io.lakehouse.sqllogic.catalog.Checks.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lakehouse.sqllogic.catalog.Deployment.Kind;
import io.lakehouse.sqllogic.write.Client;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every catalog must do alike, and the few things in which they are meant to differ. */
@ParameterizedClass
@EnumSource(Kind.class)
class CatalogContractTest {
    private final Kind kind;
    private Deployment catalog;
    private Client client;

    CatalogContractTest(Kind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void start(@TempDir Path directory) throws SQLException {
        catalog = Deployment.start(kind, directory);
        client = catalog.connect();
    }

    @AfterEach
    void stop() throws SQLException {
        client.close();
        catalog.close();
    }

    @Test
    void schemasAreCreatedListedAndDropped() throws SQLException, IOException {
        assertThat(client.rows("SHOW SCHEMAS")).contains("main");
        assertThat(client.rows("SHOW TABLES")).isEmpty();
        assertThat(catalog.files("")).isEmpty();
        run(client, "CREATE SCHEMA a", "CREATE SCHEMA b", "CREATE SCHEMA c", "CREATE SCHEMA IF NOT EXISTS A");
        run(client, "CREATE TABLE b.t (id INT)");
        assertThat(client.rows("SHOW SCHEMAS")).containsSubsequence("a", "b", "c", "main");
        fails("42710", "already exists", () -> client.execute("CREATE SCHEMA A"));
        fails("42000", "not empty", () -> client.execute("DROP SCHEMA b"));
        fails("42P01", "no schema 'd'", () -> client.execute("CREATE TABLE d.t (id INT)"));
        run(client, "DROP SCHEMA A", "DROP SCHEMA b CASCADE");
        assertThat(client.rows("SHOW SCHEMAS")).contains("c").doesNotContain("a", "b");
    }

    @Test
    void namesMatchWithoutCaseAndStayText() throws SQLException {
        String awkward = "\"a b+c%2f?é#'&\"";
        run(client, "CREATE TABLE Orders AS SELECT 1 id", "CREATE TABLE " + awkward + " AS SELECT 2 id");
        run(client, "CREATE VIEW v AS SELECT id FROM ORDERS", "CREATE TABLE w (id INT)");
        assertThat(client.rows("SELECT id FROM oRDERS UNION ALL SELECT id FROM " + awkward + " ORDER BY 1"))
                .containsExactly("1", "2");
        assertThat(client.rows("SELECT table_name FROM information_schema.tables WHERE table_schema = 'main'"))
                .containsExactlyInAnyOrder(kind == Kind.GLUE ? "orders" : "Orders", "a b+c%2f?é#'&", "v", "w");
        fails("42710", "already exists", () -> client.execute("CREATE TABLE ORDERS (id INT)"));
        fails("42710", "already exists", () -> client.execute("CREATE TABLE v (id INT)"));
        fails("42P01", "Did you mean", () -> client.execute("SELECT * FROM order_s"));
        fails("42P01", "no table", () -> client.execute("SELECT * FROM \"../w\""));
        fails("42000", "cannot be the name", () -> client.execute("CREATE TABLE \"../x\" (id INT)"));
    }

    @Test
    void aTableAppearsWithItsRowsOrNotAtAll() throws SQLException, IOException {
        fails(
                "22012",
                "Division by zero",
                () -> client.execute("CREATE TABLE t AS SELECT 1 / (3 - id) n FROM generate_series(1, 5) g(id)"));
        assertThat(client.rows("SHOW TABLES")).isEmpty();
        assertThat(catalog.files("")).isEmpty();
    }

    @Test
    void everyKindOfCommitReachesOtherConnections() throws SQLException {
        run(
                client,
                "CREATE TABLE t (id INT, s ROW(a INT), name VARCHAR) PARTITIONED BY (bucket(2, id)) TBLPROPERTIES ('format-version'='2')",
                "INSERT INTO t VALUES (1, NULL, 'a'), (2, NULL, 'b'), (3, NULL, 'c')",
                "ALTER TABLE t CREATE TAG first",
                "DELETE FROM t WHERE id = 2",
                "ALTER TABLE t SET TBLPROPERTIES ('format-version'='3', 'owner'='me', 'gone'='x')",
                "ALTER TABLE t UNSET TBLPROPERTIES ('gone')",
                "ALTER TABLE t ADD COLUMN n INT DEFAULT 7",
                "ALTER TABLE t DROP COLUMN s",
                "ALTER TABLE t ADD PARTITION FIELD name",
                "ALTER TABLE t WRITE ORDERED BY n",
                "ALTER TABLE t CREATE BRANCH work",
                "SET branch = 'work'",
                "UPDATE t SET n = 8 WHERE id = 3",
                "RESET branch",
                "ALTER TABLE t FAST FORWARD main TO work",
                "ALTER TABLE t DROP BRANCH work",
                "OPTIMIZE t");
        try (Client other = catalog.connect()) {
            assertThat(other.rows("SELECT * FROM t ORDER BY id")).containsExactly("1 a 7", "3 c 8");
            assertThat(other.rows("SELECT * FROM \"t$properties\""))
                    .contains("format-version 3", "owner me")
                    .doesNotContain("gone x");
            client.execute("CREATE OR REPLACE TABLE t AS SELECT 'new' word");
            assertThat(other.rows("SELECT * FROM t")).containsExactly("new");
            client.execute("RESTORE TABLE t TO VERSION AS OF 'first'");
            assertThat(other.rows("SELECT id, name FROM t ORDER BY id")).containsExactly("1 a", "2 b", "3 c");
            run(client, "SET vacuum_retention_check = false", "VACUUM t RETAIN 0 HOURS");
            assertThat(other.number("SELECT count(*) FROM \"t$snapshots\"")).isOne();
            assertThat(other.number("SELECT sum(id) FROM t")).isEqualTo(6);
        }
    }

    @Test
    void viewsAreCreatedReplacedRenamedAndDropped() throws SQLException {
        run(client, "CREATE TABLE t AS SELECT 1 id", "CREATE VIEW v TBLPROPERTIES ('a'='b') AS SELECT id FROM t");
        run(client, "CREATE OR REPLACE VIEW v AS SELECT id + 1 n, 'x' s FROM t", "ALTER VIEW v RENAME TO w");
        for (String step : List.of("2", "2", "1")) {
            client.execute("CREATE OR REPLACE VIEW w AS SELECT id + " + step + " n, 'x' s FROM t");
        }
        assertThat(client.rows("SELECT n, s FROM w")).containsExactly("2 x");
        fails("42P01", "no table or view", () -> client.execute("SELECT * FROM v"));
        fails("42000", "is a view", () -> client.execute("DROP TABLE w"));
        client.execute("DROP VIEW w");
        assertThat(client.rows("SHOW TABLES")).hasSize(1);
    }

    @Test
    void aRenamedTableIsSafeFromTheNextOneOfItsOldName() throws SQLException {
        run(client, "CREATE SCHEMA s", "CREATE TABLE t AS SELECT 1 id", "ALTER TABLE t RENAME TO s.u");
        run(client, "CREATE TABLE t AS SELECT 2 id", "INSERT INTO s.u VALUES (3)");
        fails("42710", "already exists", () -> client.execute("ALTER TABLE s.u RENAME TO main.t"));
        run(client, "SET vacuum_retention_check = false", "VACUUM t RETAIN 0 HOURS", "DROP TABLE t PURGE");
        assertThat(client.rows("SELECT id FROM s.u ORDER BY id")).containsExactly("1", "3");
    }

    @Test
    void onlyPurgeDeletesData() throws SQLException, IOException {
        run(client, "CREATE TABLE kept AS SELECT 1 id", "CREATE TABLE purged AS SELECT 2 id");
        Path directory = catalog.files(".parquet").get(0).getParent().getParent();
        run(client, "DROP TABLE kept", "DROP TABLE purged PURGE");
        assertThat(client.rows("SHOW TABLES")).isEmpty();
        assertThat(catalog.files("")).allMatch(file -> file.toString().contains("kept"));
        client.execute(kind == Kind.DIRECTORY ? "UNDROP TABLE kept" : "CREATE TABLE kept LOCATION '" + directory + "'");
        run(client, "INSERT INTO kept VALUES (5)", "ALTER TABLE kept SET TBLPROPERTIES ('gc.enabled'='false')");
        fails("25006", "may share", () -> client.execute("DROP TABLE kept PURGE"));
        assertThat(client.number("SELECT sum(id) FROM kept")).isEqualTo(6);
    }

    @Test
    void aTableThatIsRegisteredTwiceIsNotDeletedThroughEitherName() throws SQLException {
        client.execute("CREATE TABLE t AS SELECT 1 id");
        String file = client.rows("SELECT _file FROM t").get(0);
        String register = "CREATE TABLE twin LOCATION '" + file.substring(0, file.lastIndexOf("/data/")) + "'";
        if (kind == Kind.DIRECTORY) {
            fails("0A000", "LOCATION is not supported", () -> client.execute(register));
            return;
        }
        run(client, register, "INSERT OVERWRITE twin VALUES (2)", "SET vacuum_retention_check = false");
        fails("25006", "main.t lies there too", () -> client.execute("VACUUM twin RETAIN 0 HOURS"));
        fails("25006", "main.t lies there too", () -> client.execute("DROP TABLE twin PURGE"));
        assertThat(client.rows("SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void whatIsCommittedThroughTheDirectoryOfARegisteredTableIsNoLitter(@TempDir Path elsewhere) throws SQLException {
        assumeTrue(kind != Kind.DIRECTORY);
        try (Connection direct = DriverManager.getConnection("jdbc:lakehouse:" + elsewhere);
                Statement statement = direct.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 1 id");
            client.execute("CREATE TABLE t LOCATION '" + elsewhere.resolve("main/t") + "'");
            statement.execute("INSERT INTO t VALUES (2)");
            run(client, "SET vacuum_retention_check = false", "VACUUM t RETAIN 0 HOURS");
            try (ResultSet rows = statement.executeQuery("SELECT sum(id + 0) FROM t")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getInt(1)).isEqualTo(3);
            }
        }
    }

    @Test
    void aTableIsNotPurgedWithAnotherInsideIt() throws SQLException {
        assumeTrue(kind == Kind.GLUE);
        Path outer = catalog.warehouse().resolve("outer");
        run(
                client,
                "CREATE TABLE o USING delta LOCATION '" + outer + "' AS SELECT 1 id",
                "CREATE TABLE i USING hudi LOCATION '" + outer.resolve("inner") + "' AS SELECT 2 id");
        fails("25006", "main.i uses", () -> client.execute("DROP TABLE o PURGE"));
        assertThat(client.rows("SELECT id FROM i")).containsExactly("2");
    }

    @Test
    void aCloneSharesTheFilesOfItsSource() throws SQLException, IOException {
        run(client, "CREATE TABLE t AS SELECT ARRAY[1] a, 2 b", "CREATE TABLE c SHALLOW CLONE t");
        assertThat(client.rows("SELECT a[1], b FROM c")).containsExactly("1 2");
        assertThat(catalog.files(".parquet")).hasSize(1);
        fails("25006", "main.c uses", () -> client.execute("DROP TABLE t PURGE"));
        run(
                client,
                "UPDATE t SET b = 3",
                "OPTIMIZE t",
                "SET vacuum_retention_check = false",
                "VACUUM t RETAIN 0 HOURS");
        if (kind == Kind.DIRECTORY) {
            fails("25006", "main.c uses", () -> client.execute("DROP TABLE t"));
        } else {
            run(client, "ALTER TABLE t RENAME TO u", "DROP TABLE u", "CREATE TABLE t (id INT)", "DROP TABLE t PURGE");
        }
        client.execute("UPDATE c SET b = 4");
        assertThat(client.rows("SELECT a[1], b, _change_type FROM table_changes('c', '2000-01-01')"))
                .containsExactlyInAnyOrder("1 2 insert", "1 2 update_preimage", "1 4 update_postimage");
    }

    @Test
    void aConvertedFolderCanBeRegisteredAndCloned() throws SQLException {
        Path folder = catalog.warehouse().resolve("main/t");
        run(client, "COPY (SELECT 1 id) TO '" + folder + "/k=a/x.parquet'", "CONVERT TO iceberg '" + folder + "'");
        if (kind != Kind.DIRECTORY) {
            client.execute("CREATE TABLE t LOCATION '" + folder + "'");
        }
        run(client, "CREATE TABLE c SHALLOW CLONE t", "INSERT INTO t VALUES (2, 'b')");
        client.execute("CREATE OR REPLACE TABLE c SHALLOW CLONE t");
        assertThat(client.rows("SELECT id, k, _change_type FROM table_changes('c', '2000-01-01') ORDER BY id"))
                .containsExactly("1 a insert", "2 b insert");
    }

    @Test
    void aTransactionFailsIfItsTableWasReplacedUnderIt() throws SQLException {
        run(client, "CREATE TABLE t (id INT)", "BEGIN", "INSERT INTO t VALUES (1)");
        Checks.runElsewhere(catalog.url(), "DROP TABLE t", "CREATE TABLE t (id INT)");
        fails("40001", "concurrent transaction", () -> client.execute("COMMIT"));
        assertThat(client.rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void severalTablesCommitTogetherOrAreRefused() throws SQLException, IOException {
        run(client, "CREATE TABLE a AS SELECT 10 n", "CREATE TABLE b AS SELECT 0 n", "BEGIN", "UPDATE a SET n = n - 3");
        if (kind == Kind.DIRECTORY || kind == Kind.GLUE) {
            fails("25001", "in one step", () -> client.execute("UPDATE b SET n = n + 3"));
            return;
        }
        run(client, "UPDATE b SET n = n + 3", "COMMIT");
        assertThat(client.rows("SELECT a.n, b.n FROM a, b")).containsExactly("7 3");

        List<Path> before = catalog.files("");
        run(client, "BEGIN", "UPDATE a SET n = n - 1", "UPDATE b SET n = n + 1");
        Checks.runElsewhere(catalog.url(), "UPDATE b SET n = 100");
        fails("40001", "main.b", () -> client.execute("COMMIT"));
        assertThat(client.rows("SELECT a.n, b.n FROM a, b")).containsExactly("7 100");
        assertThat(catalog.files(""))
                .filteredOn(file -> file.startsWith(catalog.warehouse().resolve("main/a")))
                .isSubsetOf(before);
    }
}
