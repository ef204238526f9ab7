package io.lakehouse.sqllogic.catalog;

import static io.lakehouse.sqllogic.catalog.Checks.fails;
import static io.lakehouse.sqllogic.catalog.Checks.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.write.Client;
import io.lakehouse.testing.catalog.ApacheCatalogs;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is special to the JDBC catalog, on SQLite. */
class JdbcCatalogTest {
    @TempDir
    Path directory;

    private String url(String driver) {
        return "jdbc:lakehouse:" + directory.resolve("wh") + "?catalog=jdbc&catalog.uri=" + driver
                + directory.resolve("db");
    }

    private void createWithApache(String catalogName, String layout) {
        try (JdbcCatalog apache =
                ApacheCatalogs.jdbc(catalogName, "jdbc:sqlite:" + directory.resolve("db"), directory + "/wh", layout)) {
            apache.createNamespace(Namespace.of("of_" + catalogName));
        }
    }

    @Test
    void readingCreatesNothing() throws SQLException {
        try (Client client = new Client(url("jdbc:sqlite:"))) {
            run(client, "SHOW SCHEMAS", "SHOW TABLES", "DROP TABLE IF EXISTS t");
        }
        assertThat(directory.resolve("db")).isEmptyFile();
    }

    @Test
    void theOldLayoutIsUpgradedOnlyOnRequest() throws SQLException {
        createWithApache("prod", "V0");
        try (Client client = new Client(url("jdbc:sqlite:"))) {
            run(client, "CREATE TABLE t AS SELECT 1 id", "ALTER TABLE t RENAME TO of_prod.t");
            fails("0A000", "jdbc.schema-version=V1", () -> client.execute("CREATE VIEW v AS SELECT 1 id"));
        }
        try (Client client = new Client(url("jdbc:sqlite:") + "&jdbc.schema-version=V1")) {
            run(client, "CREATE VIEW v AS SELECT id FROM of_prod.t", "INSERT INTO of_prod.t VALUES (2)");
            assertThat(client.number("SELECT sum(id) FROM v")).isEqualTo(3);
        }
    }

    @Test
    void oneOfSeveralCatalogsMustBeNamed() throws SQLException {
        createWithApache("a", "V1");
        createWithApache("b", "V1");
        fails("22023", "one of a, b", () -> new Client(url("jdbc:sqlite:")));
        try (Client client = new Client(url("jdbc:sqlite:") + "&catalog.name=b")) {
            assertThat(client.rows("SHOW SCHEMAS")).contains("of_b").doesNotContain("of_a");
        }
    }

    @Test
    void aConnectionLostAtCommitLosesAndDoublesNothing() throws SQLException {
        try (BreakingDriver driver = new BreakingDriver();
                Client client = new Client(url(BreakingDriver.PREFIX) + "&jdbc.password=" + BreakingDriver.PASSWORD)) {
            run(client, "CREATE TABLE a (n INT)");
            for (boolean committed : List.of(true, false)) {
                driver.breakNextCommit(committed);
                client.execute("CREATE TABLE b AS SELECT 1 n");
                driver.breakNextCommit(committed);
                run(client, "BEGIN", "INSERT INTO a VALUES (1)", "INSERT INTO b VALUES (1)", "COMMIT");
                assertThat(client.number("SELECT sum(n) FROM b")).isEqualTo(2);
                driver.breakNextCommit(committed);
                client.execute("DROP TABLE b");
            }
            assertThat(client.number("SELECT sum(n) FROM a")).isEqualTo(2);
        }
    }

    @Test
    void aPasswordInTheDatabasesUrlIsNeverShown() throws SQLException {
        String url = url(BreakingDriver.PREFIX) + ";password=";
        assertThat(fails("22023", "No JDBC driver", () -> new Client(url + "hunter2")))
                .doesNotContain("hunter2");
        try (BreakingDriver driver = new BreakingDriver();
                Client client = new Client(url + BreakingDriver.PASSWORD)) {
            assertThat(driver.acceptsURL(BreakingDriver.PREFIX)).isTrue();
            assertThat(client.connection().getMetaData().getURL()).doesNotContain(BreakingDriver.PASSWORD);
            assertThat(fails("28000", "rejected the user or password", () -> new Client(url + "hunter2")))
                    .doesNotContain("hunter2");
        }
        fails("08001", "cannot be reached", () -> new Client(url("jdbc:sqlite:") + "/no/such/directory"));
    }
}
