package io.lakehouse.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.planner.catalog.Warehouse;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.write.WriteSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks and generated columns, on a catalog whose tables are made to report some. */
class ConstraintsTest {
    private static final Constraint POSITIVE = new Constraint.Check("positive", "`n` > 0");
    private static final Constraint TWICE = new Constraint.Generated("twice", "n * 2");
    private static final String ROWS = "SELECT n || ' ' || twice FROM t ORDER BY n";

    @TempDir
    Path directory;

    @Test
    void aCheckMustBeTrueOfEveryNewRow() {
        try (Sql sql = openWith(POSITIVE)) {
            sql.execute("INSERT INTO t VALUES (1, 0)");
            for (String change : List.of(
                    "INSERT INTO t VALUES (2, 0), (-1, 0)",
                    "UPDATE t SET n = -n",
                    "MERGE INTO t USING t s ON false WHEN NOT MATCHED THEN INSERT (n) VALUES (-n)")) {
                sql.assertFails(change, ErrorCode.CONSTRAINT_VIOLATION, "(n = -1) breaks the constraint 'positive'");
            }
            sql.assertFails("INSERT INTO t DEFAULT VALUES", ErrorCode.CONSTRAINT_VIOLATION, "n = NULL");
            assertThat(sql.text(ROWS)).isEqualTo("1 0");
        }
    }

    @Test
    void aGeneratedColumnIsComputedOrMustAgree() {
        try (Sql sql = openWith(TWICE)) {
            sql.execute("INSERT INTO t (n) SELECT 1");
            sql.execute("INSERT INTO t VALUES (2, DEFAULT), (3, 6), (4, DEFAULT)");
            sql.execute("UPDATE t SET n = 5 WHERE n = 4");
            sql.assertFails("INSERT INTO t VALUES (6, 0)", ErrorCode.CONSTRAINT_VIOLATION, "'twice'");
            sql.assertFails("UPDATE t SET twice = NULL", ErrorCode.CONSTRAINT_VIOLATION, "'twice'");
            assertThat(sql.text(ROWS)).isEqualTo("1 2\n2 4\n3 6\n5 10");
        }
    }

    @Test
    void aRuleThatIsNotUnderstoodStopsNewRowsOnly() {
        try (Sql sql = openWith(new Constraint.Check("odd", "no_such_function(n)"))) {
            sql.assertFails("INSERT INTO t VALUES (1, 2)", ErrorCode.UNSUPPORTED, "cannot be enforced");
            assertThat(sql.execute("DELETE FROM t WHERE n % 2 = 0")).isZero();
        }
    }

    private Sql openWith(Constraint constraint) {
        Warehouse plain = Warehouse.open(directory.toString(), Settings.defaults());
        Catalog catalog = Interception.around(
                Catalog.class,
                plain.catalog(),
                "loadTable",
                load -> ((Optional<?>) load.get()).map(table -> constrained((Table) table, constraint)));
        Sql sql = new Sql(Sessions.open(new Warehouse(catalog, plain.store()), Settings.defaults()));
        sql.execute("CREATE TABLE t (n INT, twice BIGINT)");
        return sql;
    }

    private static Table constrained(Table table, Constraint constraint) {
        return Interception.around(
                Table.class, table, "openSession", open -> constrained((WriteSession) open.get(), constraint));
    }

    private static WriteSession constrained(WriteSession session, Constraint constraint) {
        return Interception.around(
                WriteSession.class,
                session,
                "snapshot",
                take -> Interception.around(
                        Snapshot.class, (Snapshot) take.get(), "constraints", none -> List.of(constraint)));
    }
}
