package io.lakehouse.sqllogic.catalog;

import static io.lakehouse.sqllogic.catalog.Checks.fails;
import static io.lakehouse.sqllogic.catalog.Checks.run;
import static io.lakehouse.sqllogic.catalog.Checks.runElsewhere;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.write.Client;
import io.lakehouse.testing.catalog.Answer;
import io.lakehouse.testing.catalog.Faults;
import io.lakehouse.testing.catalog.Received;
import io.lakehouse.testing.catalog.RestServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of the REST protocol that other catalogs lack. */
class RestCatalogTest {
    @TempDir
    Path warehouse;

    private RestServer server;

    @BeforeEach
    void start() {
        server = new RestServer(warehouse.toString());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private String url(String options) {
        return "jdbc:lakehouse:" + server.address() + "?" + options;
    }

    @Test
    void overridesBeatOptionsAndOptionsBeatDefaults() throws SQLException {
        server.usePrefix("catalogs/a%7Cb");
        server.editConfig(config ->
                config.withObjectProperty("defaults").put("rest-page-size", "7").put("header.X-Side", "server"));
        try (Client client = new Client(url("warehouse=my%20lake&prefix=ignored&header.X-Side=client"))) {
            run(client, "CREATE TABLE t AS SELECT 1 id", "SHOW TABLES");
        }
        assertThat(server.faults().requests("GET /v1/config"))
                .singleElement()
                .extracting(Received::query)
                .isEqualTo("warehouse=my%20lake");
        assertThat(server.faults().requests("GET /v1/catalogs/a%7Cb/namespaces/main/tables"))
                .isNotEmpty()
                .allMatch(request -> request.query().equals("pageSize=7&pageToken=")
                        && request.header("x-side").equals("client"));
    }

    @Test
    void onlyAdvertisedEndpointsAreUsed() throws SQLException {
        server.editConfig(config -> config.withArrayProperty("endpoints")
                .removeIf(endpoint -> endpoint.asText().matches("HEAD.*|.*(views|transactions).*")));
        try (Client client = new Client(url(""))) {
            run(client, "CREATE TABLE a (id INT)", "CREATE TABLE b (id INT)", "SHOW TABLES");
            fails("0A000", "does not offer 'create view", () -> client.execute("CREATE VIEW v AS SELECT 1 id"));
            run(client, "BEGIN", "INSERT INTO a VALUES (1)");
            fails("25001", "in one step", () -> client.execute("INSERT INTO b VALUES (1)"));
        }
        assertThat(server.faults().requests("HEAD.*|.*views.*")).isEmpty();
    }

    @Test
    void aQueryCostsOneRequestForEachTable() throws SQLException {
        try (Client client = new Client(url(""))) {
            client.execute("CREATE TABLE t AS SELECT 1 id");
            for (int run = 0; run < 2; run++) {
                server.faults().clear();
                assertThat(client.rows("SELECT id FROM t")).containsExactly("1");
                assertThat(server.faults().requests(".*")).hasSize(1);
            }
        }
    }

    @Test
    void aColumnCannotTakeTheNameOfAPartitionField() throws SQLException {
        try (Client client = new Client(url(""))) {
            run(client, "CREATE TABLE t (id INT, p INT) PARTITIONED BY (p)", "ALTER TABLE t RENAME COLUMN p TO q");
            fails("0A000", "Choose another name", () -> client.execute("ALTER TABLE t ADD COLUMN p INT"));
        }
    }

    @Test
    void namespacesNest() throws SQLException {
        try (Client client = new Client(url("rest-page-size=1"))) {
            run(client, "CREATE SCHEMA a", "CREATE SCHEMA a.b", "CREATE SCHEMA \"a.b.c\"", "CREATE SCHEMA a.d");
            run(
                    client,
                    "CREATE TABLE a.b.c.t AS SELECT 1 id",
                    "USE a.b.c",
                    "CREATE VIEW v AS SELECT * FROM t",
                    "USE main");
            assertThat(client.rows("SHOW SCHEMAS")).containsSubsequence("a", "a.b", "a.b.c", "a.d");
            assertThat(client.rows("SELECT * FROM \"A.b.c\".t, lakehouse.a.b.c.v"))
                    .containsExactly("1 1");
            run(client, "CREATE SCHEMA b", "CREATE TABLE b.outermost (id INT)", "CREATE TABLE a.b.kept (id INT)");
            fails("42000", "it holds a.b.c", () -> client.execute("DROP SCHEMA a.b"));
            fails("42000", "it holds a.b.c", () -> client.execute("DROP SCHEMA a.b CASCADE"));
            assertThat(client.rows("SHOW TABLES IN a.b")).containsExactly("kept");
            assertThat(client.rows("SHOW VIEWS IN lakehouse.a.b.c")).containsExactly("v");
        }
    }

    @Test
    void aTransactionIsOneRequestAndCountsOnce() throws SQLException {
        try (Client client = new Client(url(""))) {
            run(client, "CREATE TABLE a (n INT)", "CREATE TABLE b (n INT)");
            List<Faults.Fault> faults =
                    List.of(Faults.after(Answer.NONE), Faults.instead(Answer.ofProxy(503)), commit -> {
                        runElsewhere(url(""), "INSERT INTO b VALUES (100)");
                        return commit.handle();
                    });
            for (Faults.Fault fault : faults) {
                server.faults().inject("POST /v1/transactions/commit", 1, fault);
                run(client, "BEGIN", "INSERT INTO a VALUES (1)", "INSERT INTO b VALUES (1)", "COMMIT");
            }
            assertThat(server.faults().pending()).isZero();
            assertThat(client.rows("SELECT (SELECT sum(n) FROM a), (SELECT sum(n) FROM b)"))
                    .containsExactly("3 103");
        }
    }

    @Test
    void vacuumSparesWhatABranchMadeMeanwhileNeeds() throws SQLException {
        try (Client client = new Client(url("vacuum_retention_check=false"))) {
            run(client, "CREATE TABLE t AS SELECT 1 id");
            long first = client.number("SELECT version FROM \"t$history\"");
            client.execute("INSERT OVERWRITE t VALUES (2)");
            server.faults().inject(RestServer.COMMIT, 1, commit -> {
                runElsewhere(
                        url(""),
                        "ALTER TABLE t CREATE BRANCH old AS OF VERSION " + first,
                        "SET branch = 'old'",
                        "INSERT INTO t VALUES (3)");
                return commit.handle();
            });
            client.execute("VACUUM t RETAIN 0 HOURS");
            assertThat(client.number("SELECT sum(id) FROM t VERSION AS OF 'old'"))
                    .isEqualTo(4);
        }
    }

    @Test
    void aServerThatCannotStageGetsTheTableAndThenItsRows() throws SQLException {
        Faults.Fault refusal =
                Faults.instead(RestServer.error(400, "BadRequestException", "stage-create is not supported"));
        try (Client client = new Client(url(""))) {
            server.faults().inject("POST .*/tables", 1, refusal);
            client.execute("CREATE TABLE t AS SELECT ARRAY[1] a, 2 b");
            assertThat(client.rows("SELECT a[1], b FROM t")).containsExactly("1 2");
            server.faults().inject("POST .*/tables", 1, refusal);
            fails("22012", "Division by zero", () -> client.execute("CREATE TABLE u AS SELECT 1 / (b - 2) n FROM t"));
            server.faults().inject("POST .*/tables", 1, refusal);
            fails("0A000", "AS SELECT copies the rows", () -> client.execute("CREATE TABLE u SHALLOW CLONE t"));
            assertThat(client.rows("SHOW TABLES")).hasSize(1);
        }
    }

    @Test
    void tablesAreRegisteredAndPlaced(@TempDir Path elsewhere) throws SQLException {
        runElsewhere("jdbc:lakehouse:" + elsewhere, "CREATE TABLE a AS SELECT 1 id", "CREATE TABLE b AS SELECT 2 id");
        try (Client client = new Client(url(""))) {
            run(
                    client,
                    "CALL system.register_table('main.a', '" + elsewhere + "/main/a/metadata/v1.metadata.json')",
                    "CALL lakehouse.system.register_table(schema_name => 'main', table_name => 'b', table_location => '"
                            + elsewhere + "/main/b')",
                    "CREATE TABLE c LOCATION '" + elsewhere + "/c' AS SELECT 3 id",
                    "INSERT INTO a SELECT * FROM b UNION ALL SELECT * FROM c");
            assertThat(client.number("SELECT sum(id) FROM a")).isEqualTo(6);
            assertThat(elsewhere.resolve("c/data")).isNotEmptyDirectory();
            fails(
                    "42000",
                    "already holds files",
                    () -> client.execute("CREATE TABLE d (id INT) LOCATION '" + elsewhere + "/c'"));
            fails(
                    "58P01",
                    "no Iceberg table",
                    () -> client.execute("CREATE TABLE d LOCATION '" + elsewhere + "/none'"));
            fails("0A000", "only Iceberg", () -> client.execute("CREATE TABLE d (id INT) USING delta"));
        }
        try (Client confined = new Client(url("external_access=false"))) {
            assertThat(confined.number("SELECT id FROM c")).isEqualTo(3);
            fails("42501", "external_access", () -> confined.execute("CREATE TABLE d LOCATION '" + elsewhere + "/c'"));
            fails(
                    "42501",
                    "external_access",
                    () -> confined.execute("SELECT * FROM read_parquet('" + elsewhere + "/c')"));
        }
    }

    @Test
    void scansThatTheServerMustPlanAreRefused() throws SQLException {
        try (Client client = new Client(url(""))) {
            client.execute("CREATE TABLE t (id INT)");
            server.vend(table -> table.putObject("config").put("scan-planning-mode", "server"));
            fails("0A000", "plan the scans", () -> client.execute("SELECT * FROM t"));
        }
    }
}
