package io.lakehouse.interop.s3;

import static io.lakehouse.interop.s3.Bucket.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.testing.FaultProxy.Handler;
import io.lakehouse.testing.HttpMessage;
import io.lakehouse.testing.S3Server;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** DROP and UNDROP where nothing can be renamed. */
class S3TrashInteropTest {
    @AutoClose
    private static final S3Server SERVER = S3Server.start();

    @AutoClose
    private final Bucket bucket = new Bucket(SERVER);

    @ParameterizedTest
    @MethodSource("io.lakehouse.interop.s3.Bucket#variants")
    void aDroppedTableKeepsItsFilesAndComesBack(TableVariant variant) throws SQLException {
        try (Connection first = bucket.connect(variant.urlOptions());
                Connection second = bucket.connect("")) {
            run(first, "CREATE TABLE t AS SELECT 1 AS generation");
            List<StoredObject> files = bucket.files("main/t");
            run(second, "SELECT * FROM t", "BEGIN", "INSERT INTO t VALUES (9)");

            run(first, "DROP TABLE t");
            assertThat(bucket.files("main/t")).containsAll(files);
            assertThatThrownBy(() -> run(second, "COMMIT")).isInstanceOf(SQLTransactionRollbackException.class);
            assertThatThrownBy(() -> run(second, "SELECT * FROM t")).hasMessageContaining("no table or view 't'");
            assertThat(run(first, "SHOW TABLES")).isEmpty();
            assertThat(run(first, "UNDROP TABLE t", "SELECT * FROM t")).containsExactly("1");

            assertThat(run(second, "SELECT * FROM t")).containsExactly("1");
            run(first, "DROP TABLE t", "CREATE TABLE t AS SELECT 2 AS generation");
            assertThat(run(second, "SELECT * FROM t")).containsExactly("2");
            assertThatThrownBy(() -> run(first, "UNDROP TABLE t")).hasMessageContaining("already exists");

            run(first, "DROP TABLE t PURGE");
            assertThat(bucket.files("main")).isEmpty();
            run(first, "UNDROP TABLE t", "INSERT INTO t VALUES (3)");
            assertThat(run(second, "SELECT * FROM t ORDER BY 1")).containsExactly("1", "3");

            run(first, "DROP TABLE t", "CREATE TABLE t (id INT)", "DROP TABLE t");
            assertThat(run(first, "VACUUM TRASH RETAIN 0 HOURS DRY RUN")).hasSize(2);
            run(first, "VACUUM TRASH RETAIN 0 HOURS");
            assertThat(bucket.files("")).isEmpty();
        }
    }

    @Test
    void schemasAndViewsComeAndGoButTablesKeepTheirNames() throws SQLException {
        try (Connection connection = bucket.connect("")) {
            run(connection, "CREATE SCHEMA shop", "CREATE TABLE shop.Sales AS SELECT 1 AS id");
            assertThatThrownBy(() -> run(connection, "ALTER TABLE shop.sales RENAME TO other"))
                    .hasMessageContaining("only a catalog can rename");
            run(connection, "CREATE VIEW shop.v AS SELECT * FROM shop.sales", "ALTER VIEW shop.v RENAME TO w");
            assertThat(run(connection, "SELECT * FROM SHOP.W", "SELECT * FROM SHOP.W"))
                    .containsExactly("1");
            assertThatThrownBy(() -> run(connection, "DROP SCHEMA shop")).hasMessageContaining("is not empty");

            run(connection, "DROP VIEW shop.w", "DROP TABLE shop.sales", "DROP SCHEMA shop");
            assertThat(String.join(" ", run(connection, "SHOW SCHEMAS"))).doesNotContain("shop");
            assertThat(run(connection, "CREATE SCHEMA shop", "UNDROP TABLE shop.sales", "SELECT * FROM shop.sales"))
                    .containsExactly("1");
        }
    }

    /** Each write in turn is the last that the store accepts, until the move to the trash and back gets through. */
    @Test
    void aMoveThatIsCutShortLosesNothing() throws SQLException {
        try (Connection connection = bucket.connect("")) {
            run(connection, "CREATE TABLE t AS SELECT 1 AS id", "DROP TABLE t");
            for (String sql : List.of("CREATE VIEW t AS SELECT 2 AS id", "DROP VIEW t", "UNDROP TABLE t")) {
                for (int accepted = sql.startsWith("DROP") ? Integer.MAX_VALUE : 0;
                        !succeeds(connection, sql, accepted);
                        accepted++) {
                    assertThat(accepted).isLessThan(50);
                    assertThatThrownBy(() -> run(connection, "SELECT * FROM t")).hasMessageContaining("no table");
                    assertThat(run(connection, "VACUUM TRASH RETAIN 0 HOURS DRY RUN"))
                            .hasSize(1);
                }
            }
            assertThat(run(connection, "SELECT * FROM t")).containsExactly("1");
        }
    }

    /** Claims are let through, since one that is left behind lapses only after minutes. */
    private boolean succeeds(Connection connection, String sql, int acceptedWrites) {
        AtomicInteger left = new AtomicInteger(acceptedWrites);
        bucket.proxy.setHandler((request, server) ->
                request.method().equals("GET") || request.target().endsWith(".claim") || left.getAndDecrement() > 0
                        ? server.send(request)
                        : HttpMessage.s3Error(403, "AccessDenied"));
        try {
            run(connection, sql);
            return true;
        } catch (SQLException e) {
            assertThat(e.getMessage()).contains("is denied");
            return false;
        } finally {
            bucket.proxy.setHandler(Handler.PASS);
        }
    }

    @Test
    void ofTwoConnectionsThatTakeADroppedTablesPlaceOneWins() throws SQLException {
        try (Connection first = bucket.connect("");
                Connection second = bucket.connect("")) {
            run(first, "CREATE TABLE t AS SELECT 0 AS id", "DROP TABLE t");
            CompletableFuture<Boolean> other = CompletableFuture.supplyAsync(() -> creates(second, 2));
            boolean won = creates(first, 1);
            assertThat(other.join()).isNotEqualTo(won);
            assertThat(run(first, "SELECT * FROM t")).containsExactly(won ? "1" : "2");
            assertThat(run(first, "DROP TABLE t PURGE", "UNDROP TABLE t", "SELECT * FROM t"))
                    .containsExactly("0");
        }
    }

    private static boolean creates(Connection connection, int id) {
        try {
            run(connection, "CREATE TABLE t AS SELECT " + id + " AS id");
            return true;
        } catch (SQLException e) {
            assertThat(e.getMessage()).contains("already exists");
            return false;
        }
    }
}
