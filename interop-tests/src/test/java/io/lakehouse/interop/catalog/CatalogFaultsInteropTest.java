package io.lakehouse.interop.catalog;

import static io.lakehouse.sqllogic.catalog.Checks.fails;
import static io.lakehouse.sqllogic.catalog.Checks.runElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.catalog.Deployment;
import io.lakehouse.sqllogic.catalog.Deployment.Kind;
import io.lakehouse.sqllogic.write.Client;
import io.lakehouse.testing.catalog.Answer;
import io.lakehouse.testing.catalog.Faults;
import io.lakehouse.testing.catalog.Faults.Fault;
import io.lakehouse.testing.catalog.GlueServer;
import io.lakehouse.testing.catalog.RestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever becomes of a request or its reply, a change is made once or is reported as not, or not surely, made. */
@ParameterizedClass
@EnumSource(
        value = Kind.class,
        names = {"REST", "GLUE"})
class CatalogFaultsInteropTest {
    private static final List<Fault> LOSSES = List.of(
            Faults.instead(Answer.ofProxy(500)),
            Faults.instead(Answer.NONE),
            Faults.after(Answer.ofProxy(503)),
            Faults.after(Answer.NONE));

    private final Kind kind;
    private Deployment catalog;
    private Client client;

    CatalogFaultsInteropTest(Kind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void start(@TempDir Path directory) throws SQLException {
        catalog = Deployment.start(kind, directory);
        client = catalog.connect();
        client.execute("CREATE TABLE t AS SELECT 0 n");
    }

    @AfterEach
    void stop() throws SQLException {
        client.close();
        catalog.close();
    }

    private Answer conflict() {
        return kind == Kind.REST
                ? RestServer.error(409, "CommitFailedException", "Requirement failed")
                : GlueServer.error("ConcurrentModificationException", "Try again");
    }

    private void runStruck(String line, Fault fault, String sql) throws SQLException {
        catalog.faults().inject(line, 1, fault);
        client.execute(sql);
        assertThat(catalog.faults().pending()).as(sql).isZero();
    }

    @Test
    void anUpdateCountsOnce() throws SQLException {
        List<Fault> faults = new ArrayList<>(LOSSES);
        faults.addAll(
                List.of(Faults.instead(conflict()), Faults.instead(Answer.ofProxy(429)), Faults.after(conflict())));
        for (Fault fault : faults) {
            runStruck(catalog.commitLine(), fault, "UPDATE t SET n = n + 1");
        }
        assertThat(client.rows("SELECT n FROM t")).containsExactly(String.valueOf(faults.size()));
        assertThat(client.number("SELECT count(*) FROM \"t$history\"")).isEqualTo(faults.size() + 1);
    }

    @Test
    void aCommitIsFoundAmongThoseOfRivals() throws SQLException {
        List<Boolean> arrivals = List.of(true, false);
        for (Answer answer : List.of(Answer.NONE, conflict())) {
            for (boolean arrives : arrivals) {
                Fault overtaken = server -> {
                    if (arrives) {
                        server.handle();
                    }
                    runElsewhere(catalog.url(), "INSERT INTO t VALUES (100)", "INSERT INTO t VALUES (100)");
                    return answer;
                };
                runStruck(catalog.commitLine(), overtaken, "INSERT INTO t VALUES (1)");
            }
        }
        assertThat(client.number("SELECT sum(n) FROM t")).isEqualTo(804);
    }

    @Test
    void aRivalBetweenReadingAndCommittingIsNotOverwritten() throws SQLException {
        Fault rival = server -> {
            runElsewhere(catalog.url(), "UPDATE t SET n = n + 10");
            return server.handle();
        };
        runStruck(catalog.commitLine(), rival, "UPDATE t SET n = n + 1");
        assertThat(client.rows("SELECT n FROM t")).containsExactly("11");

        Fault nullRow = server -> {
            runElsewhere(catalog.url(), "INSERT INTO t VALUES (NULL)");
            return server.handle();
        };
        client.execute("ALTER TABLE t ALTER COLUMN n DROP NOT NULL");
        assertThatThrownBy(() -> runStruck(catalog.commitLine(), nullRow, "ALTER TABLE t ALTER COLUMN n SET NOT NULL"))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("holds NULL");
    }

    @Test
    void definitionsSurviveLostRequestsAndReplies() throws SQLException {
        String change = "(POST|DELETE) .*|AWSGlue.(Create|Update|Delete).*";
        for (Fault fault : LOSSES.subList(1, 3)) {
            runStruck(change, fault, "CREATE SCHEMA s");
            runStruck(catalog.commitLine(), fault, "CREATE TABLE s.u AS SELECT 1 id");
            runStruck(change, fault, "ALTER TABLE s.u ADD COLUMN more INT");
            runStruck(change, fault, "ALTER TABLE s.u CREATE TAG mark");
            runStruck(change, fault, "ALTER TABLE s.u RENAME TO w");
            runStruck(change, fault, "CREATE VIEW s.v AS SELECT 1 id");
            runStruck(change, fault, "CREATE OR REPLACE VIEW s.v AS SELECT * FROM s.w");
            assertThat(client.rows("SELECT * FROM s.v")).containsExactly("1 null");
            runStruck(change, fault, "DROP VIEW s.v");
            runStruck(change, fault, "DROP TABLE s.w PURGE");
            runStruck(change, fault, "DROP SCHEMA s");
        }
    }

    @Test
    void aDropIsNotSentAgainToATableThatTookTheName() throws SQLException {
        Fault recreated = server -> {
            server.handle();
            runElsewhere(catalog.url(), "CREATE TABLE t AS SELECT 5 n");
            return Answer.ofProxy(503);
        };
        catalog.faults().inject("DELETE .*|AWSGlue.DeleteTable", 1, recreated);
        fails("40003", "may or may not", () -> client.execute("DROP TABLE t PURGE"));
        assertThat(client.rows("SELECT n FROM t")).containsExactly("5");
    }

    @Test
    void anOutcomeThatStaysUnknownDeletesNothing() throws SQLException, IOException {
        catalog.faults().inject(catalog.commitLine(), 100, Faults.instead(Answer.ofProxy(503)));
        fails("40003", "may or may not", () -> client.execute("INSERT INTO t VALUES (1)"));
        assertThat(catalog.files(".parquet")).hasSize(2);
        assertThat(client.rows("SELECT n FROM t")).containsExactly("0");
    }

    @Test
    void aRefusedCommitLeavesNoFile() throws SQLException, IOException {
        List<Path> before = catalog.files("");
        Answer denied = kind == Kind.REST
                ? RestServer.error(403, "ForbiddenException", "No right to write")
                : GlueServer.error("AccessDeniedException", "No right to write");
        catalog.faults().inject(catalog.commitLine(), 1, Faults.instead(denied));
        fails("42501", "No right to write", () -> client.execute("INSERT INTO t VALUES (1)"));
        assertThat(catalog.files("")).isEqualTo(before);
    }

    @Test
    void readsAreRepeated() throws SQLException {
        LOSSES.subList(0, 3).forEach(fault -> catalog.faults().inject("GET .*|AWSGlue.Get.*", 1, fault));
        assertThat(client.rows("SELECT n FROM t")).containsExactly("0");
        assertThat(catalog.faults().pending()).isZero();
    }
}
