package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The connection's warehouse has t (1, 'here'), and the one attached as "other" has t (1, 'there'), (2, 'there'). */
class AttachTest extends DriverTestBase {
    private static final String SECRET = "hunter2";

    @TempDir
    Path elsewhere;

    @BeforeEach
    void attach() throws SQLException {
        statement.execute("ATTACH 'jdbc:lakehouse:" + elsewhere + "' AS other");
        statement.execute("CREATE TABLE t AS SELECT 1 AS id, 'here' AS place");
        statement.execute(
                "CREATE TABLE other.main.t USING delta AS SELECT i AS id, 'there' AS place FROM (VALUES 1, 2) v(i)");
    }

    private Connection connectElsewhere() throws SQLException {
        return DriverManager.getConnection("jdbc:lakehouse:" + elsewhere);
    }

    private List<String> rowsElsewhere(String sql) throws SQLException {
        try (Connection direct = connectElsewhere()) {
            return rows(direct.createStatement().executeQuery(sql));
        }
    }

    @Test
    void oneQueryJoinsTablesOfTheSameName() throws SQLException {
        ResultSet joined = statement.executeQuery(
                "SELECT lakehouse.main.t.place, OTHER.main.t.place FROM t JOIN other.main.t ON lakehouse.main.t.id = other.main.t.id");
        assertThat(joined.getMetaData().getCatalogName(1)).isEqualTo("lakehouse");
        assertThat(joined.getMetaData().getCatalogName(2)).isEqualTo("other");
        assertThat(rows(joined)).containsExactly("here there");
        assertThat(rows("SELECT count(*) FROM other.main.\"t$history\"")).containsExactly("1");
        assertFails("42P01", () -> rows("SELECT * FROM other.t"), "It is a catalog", "other.main");
        assertFails("42P01", () -> rows("SELECT * FROM other.main.u"), "of catalog 'other'");
        assertFails("42P01", () -> rows("SELECT * FROM third.main.t"), "no catalog 'third'", "'other'");
    }

    @Test
    void changesGoToTheCatalogThatTheTargetNamesAndReadFromTheCurrentOne() throws SQLException {
        statement.execute("INSERT INTO other.main.t SELECT id + 2, place FROM t");
        statement.execute("UPDATE other.main.t SET place = 'seen' WHERE id IN (SELECT id FROM t)");
        statement.execute("DELETE FROM other.main.t WHERE id = (SELECT max(id) + 1 FROM t)");
        statement.execute(
                "MERGE INTO other.main.t o USING t s ON o.id = s.id + 3 WHEN NOT MATCHED THEN INSERT VALUES (4, s.place)");
        assertThat(rowsElsewhere("SELECT * FROM t ORDER BY id")).containsExactly("1 seen", "3 here", "4 here");
        assertThat(rows("SELECT * FROM t")).containsExactly("1 here");
    }

    @Test
    void definitionsAndUpkeepTakeThreePartNames() throws SQLException {
        statement.execute("""
                CREATE SCHEMA other.s;
                CREATE TABLE other.s.copy LIKE t;
                ALTER TABLE other.s.copy ADD COLUMN extra INT;
                ALTER TABLE other.s.copy RENAME TO renamed;
                COMMENT ON TABLE other.s.renamed IS 'far';
                OPTIMIZE other.main.t;
                VACUUM other.main.t;
                TRUNCATE TABLE other.main.t;
                RESTORE TABLE other.main.t TO VERSION AS OF 0;
                DROP TABLE other.main.t;
                UNDROP TABLE other.main.t""");
        assertThat(rows("SHOW TABLES FROM other.s")).containsExactly("renamed");
        assertThat(rows("SHOW SCHEMAS FROM other")).containsExactly("information_schema", "main", "s");
        assertThat(rows("SHOW SCHEMAS")).containsExactly("information_schema", "main");
        assertThat(rows("DESCRIBE other.s.renamed")).hasSize(3);
        assertThat(rows("SHOW CREATE TABLE other.main.t").get(0)).contains("delta");
        assertThat(rows("SELECT count(*) FROM other.main.t")).containsExactly("2");
        assertFails(
                "42000",
                () -> statement.execute("ALTER TABLE other.main.t RENAME TO lakehouse.main.u"),
                "cannot reach");
        statement.execute("DROP SCHEMA other.s CASCADE");
        assertThat(rows("SELECT * FROM t")).containsExactly("1 here");
    }

    @Test
    void aPreparedStatementFollowsTheCurrentCatalog() throws SQLException {
        PreparedStatement places = connection.prepareStatement("SELECT DISTINCT place, current_catalog FROM t");
        assertThat(rows(places.executeQuery())).containsExactly("here lakehouse");
        connection.setCatalog("OTHER");
        assertThat(connection.getCatalog()).isEqualTo("other");
        assertThat(rows(places.executeQuery())).containsExactly("there other");
        assertFails("42000", () -> statement.execute("DETACH other"), "in use");
        for (String back : List.of("USE lakehouse", "USE lakehouse.main", "USE CATALOG lakehouse", "RESET ALL")) {
            statement.execute("USE other; " + back);
            assertThat(rows(places.executeQuery())).containsExactly("here lakehouse");
        }
        assertFails("42P01", () -> connection.setCatalog("third"));
    }

    @Test
    void aNameCanBeGivenToAnotherWarehouse(@TempDir Path third) throws SQLException {
        PreparedStatement count = connection.prepareStatement("SELECT count(*) FROM other.main.t");
        assertThat(rows(count.executeQuery())).containsExactly("2");
        assertFails("42710", () -> statement.execute("ATTACH '" + third + "' AS OTHER"));
        assertFails("42000", () -> statement.execute("DETACH lakehouse"));
        statement.execute("DETACH other");
        assertFails("42P01", count::executeQuery);
        statement.execute("ATTACH '" + third + "' AS other; CREATE TABLE other.main.t (id INT)");
        assertThat(rows(count.executeQuery())).containsExactly("0");
    }

    @Test
    void metadataShowsEveryCatalog() throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(rows(metadata.getCatalogs())).containsExactly("lakehouse", "other");
        assertThat(rows("SHOW CATALOGS")).containsExactly("lakehouse", "other");
        assertThat(rows(metadata.getSchemas(null, "main"))).containsExactly("main lakehouse", "main other");
        assertThat(rows(metadata.getTables(null, "main", "%", null), "TABLE_CAT"))
                .containsExactly("lakehouse", "other");
        assertThat(rows(metadata.getColumns("other", "main", "t", null), "TABLE_CAT", "COLUMN_NAME"))
                .containsExactly("other id", "other place");
        String catalogs = "SELECT table_catalog FROM %s.tables WHERE table_name = 't' ORDER BY 1";
        assertThat(rows(catalogs.formatted("information_schema"))).containsExactly("lakehouse", "other");
        assertThat(rows(catalogs.formatted("other.information_schema"))).containsExactly("other");
        try (Connection second = connect("")) {
            assertThat(rows(second.getMetaData().getCatalogs())).containsExactly("lakehouse");
        }
    }

    @Test
    void aViewKeepsMeaningItsOwnCatalog() throws SQLException {
        try (Connection direct = connectElsewhere()) {
            direct.createStatement()
                    .execute("CREATE VIEW made_there AS SELECT a.place FROM lakehouse.main.t a, t b LIMIT 1");
        }
        assertThat(rows("SELECT * FROM other.main.made_there")).containsExactly("there");
        statement.execute("CREATE VIEW other.main.made_here AS SELECT DISTINCT place FROM other.main.t");
        assertThat(rowsElsewhere("SELECT * FROM made_here")).containsExactly("there");

        assertFails("42000", () -> statement.execute("CREATE VIEW other.main.v AS SELECT * FROM t"), "outside");
        statement.execute("CREATE VIEW made_here AS SELECT * FROM other.main.made_here UNION ALL SELECT place FROM t");
        assertThat(rows("SELECT * FROM made_here")).containsExactlyInAnyOrder("here", "there");
        statement.execute("USE other");
        assertFails("42000", () -> statement.execute("CREATE VIEW lakehouse.main.v AS SELECT * FROM t"), "outside");
    }

    @Test
    void aTransactionReadsAllCatalogsAndWritesOne() throws SQLException {
        connection.setAutoCommit(false);
        statement.execute("INSERT INTO other.main.t SELECT * FROM t");
        assertThat(rows("SELECT count(*) FROM other.main.t")).containsExactly("3");
        assertThat(rowsElsewhere("SELECT count(*) FROM t")).containsExactly("2");
        assertFails("25001", () -> statement.execute("DELETE FROM t"), "cannot commit in one step");
        assertFails("25001", () -> statement.execute("DROP TABLE t"), "pending");
        assertFails("25001", () -> statement.execute("DETACH other"), "pending");
        connection.rollback();
        assertThat(rows("SELECT count(*) FROM other.main.t")).containsExactly("2");

        statement.execute("SET multi_table_commit = 'sequential'; DELETE FROM other.main.t; DELETE FROM t");
        connection.commit();
        assertThat(rowsElsewhere("SELECT count(*) FROM t")).containsExactly("0");
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    void aConflictInTheSecondCatalogIsNotOfferedForRetry() throws SQLException {
        statement.execute(
                "SET multi_table_commit = 'sequential'; BEGIN; DELETE FROM t; UPDATE other.main.t SET id = 0");
        try (Connection direct = connectElsewhere()) {
            direct.createStatement().execute("DELETE FROM t");
        }
        assertFails("40003", () -> statement.execute("COMMIT"), "lakehouse succeeded, then other failed");
    }

    @Test
    void readOnlyAndExternalAccessHold() throws SQLException {
        statement.execute("ATTACH '" + elsewhere + "?read_only=true' AS frozen");
        for (String write : List.of(
                "DELETE FROM frozen.main.t",
                "EXPLAIN ANALYZE DELETE FROM frozen.main.t",
                "DROP TABLE frozen.main.t",
                "CREATE SCHEMA frozen.s",
                "CREATE VIEW frozen.main.v AS SELECT 1",
                "OPTIMIZE frozen.main.t")) {
            assertFails("25006", () -> statement.execute(write), "'frozen' is attached with read_only");
        }
        statement.execute("INSERT INTO t SELECT * FROM frozen.main.t");
        try (Connection reader = connect("read_only=true");
                Connection confined = connect("external_access=false")) {
            Statement reading = reader.createStatement();
            reading.execute("ATTACH '" + elsewhere + "?read_only=false' AS other");
            assertFails("25006", () -> reading.execute("DELETE FROM other.main.t"));
            assertFails("42501", () -> confined.createStatement().execute("ATTACH '" + elsewhere + "' AS other"));
        }
        assertFails("22023", () -> statement.execute("ATTACH 'temp:a?branch=b' AS a"), "whole connection");
    }

    @Test
    void aDeadCatalogIsNotMistakenForADeadConnection() throws IOException {
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String dead = "http://127.0.0.1:" + reserved.getLocalPort();
            assertFails("58030", () -> statement.execute("ATTACH '" + dead + "' AS dead"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ATTACH 'x?token=%s' a",
                "ATTACH 'x?token=%s",
                "ATTACH \"x?token=%s\" AS a",
                "ATTACH a AS 'x?token=%s'",
                "ATTACH 'x?token=a&%s' AS a",
                "ATTACH 'x?tokn=%s' AS a",
                "ATTACH 'x?token=%s%%' AS a",
                "ATTACH 'x?token=%s' AS other",
                "SELECT 1; ATTACH 'x?token=%s",
                "EXPLAIN ATTACH 'x?token=%s' AS a"
            })
    void noErrorShowsASecret(String sql) {
        assertThatThrownBy(() -> statement.execute(sql.formatted(SECRET)))
                .isInstanceOfSatisfying(SQLException.class, failure -> {
                    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                        assertThat(cause.getMessage()).doesNotContain(SECRET);
                    }
                });
    }
}
