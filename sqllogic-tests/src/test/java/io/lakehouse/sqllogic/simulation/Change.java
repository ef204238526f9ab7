package io.lakehouse.sqllogic.simulation;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/** Every kind of writing statement, on the warehouse that {@link #prepare} makes. */
enum Change {
    INSERT("INSERT INTO t VALUES (7, 70, 1), (8, 80, 2)"),
    INSERT_OVERWRITE("INSERT OVERWRITE t VALUES (1, 5, 1)"),
    UPDATE("UPDATE t SET v = v + 1 WHERE id IN (1, 4)"),
    DELETE_ROWS("DELETE FROM t WHERE id = 3"),
    DELETE_PARTITION("DELETE FROM t WHERE p = 0"),
    TRUNCATE("TRUNCATE TABLE t"),
    MERGE("MERGE INTO t USING (VALUES (1), (3), (9)) s(id) ON t.id = s.id WHEN MATCHED AND s.id = 1 THEN DELETE"
            + " WHEN MATCHED THEN UPDATE SET v = 0 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 90, 1)"),
    TRANSACTION("BEGIN; INSERT INTO t VALUES (7, 70, 1); UPDATE t SET v = 0 WHERE p = 1; COMMIT"),
    COPY_FROM("COPY t FROM '/simulated/rows.csv'"),
    CONVERT_TO_ICEBERG("CONVERT TO iceberg '/simulated/warehouse/main/plain'", Trait.IGNORES_FORMAT),
    CONVERT_TO_DELTA("CONVERT TO delta '/simulated/warehouse/main/plain'", Trait.IGNORES_FORMAT),
    CREATE_TABLE("CREATE TABLE u (id INT NOT NULL, v INT, p INT) {clauses}"),
    CREATE_TABLE_AS("CREATE TABLE u {clauses} AS SELECT * FROM t"),
    CLONE_AS_ICEBERG("CREATE TABLE u SHALLOW CLONE t USING iceberg", Trait.NOT_IN_EVERY_FORMAT),
    CLONE_AS_DELTA("CREATE TABLE u SHALLOW CLONE t USING delta", Trait.NOT_IN_EVERY_FORMAT),
    REPLACE_TABLE("CREATE OR REPLACE TABLE t {clauses} AS SELECT * FROM t WHERE id < 4"),
    ADD_COLUMN("ALTER TABLE t ADD COLUMN c INT"),
    SET_PROPERTY("ALTER TABLE t SET TBLPROPERTIES ('owner'='sales')", Trait.NOT_IN_EVERY_FORMAT),
    CREATE_TAG("ALTER TABLE t CREATE TAG kept", Trait.NOT_IN_EVERY_FORMAT),
    RESTORE("RESTORE TABLE t TO TIMESTAMP AS OF '" + Change.RECENT_PAST + "'"),
    RENAME_TABLE("ALTER TABLE t RENAME TO u"),
    DROP_TABLE("DROP TABLE t"),
    PURGE_TABLE("DROP TABLE t PURGE", Trait.MAY_FAIL_AFTER_TAKING_EFFECT),
    UNDROP_TABLE("UNDROP TABLE dropped"),
    OPTIMIZE("OPTIMIZE t", Trait.SHOWS_NO_CHANGE),
    OPTIMIZE_ZORDER("OPTIMIZE t ZORDER BY (id, v)", Trait.SHOWS_NO_CHANGE),
    VACUUM("VACUUM t", Trait.SHOWS_NO_CHANGE),
    VACUUM_TRASH("VACUUM TRASH", Trait.MAY_FAIL_AFTER_TAKING_EFFECT),
    CREATE_VIEW("CREATE VIEW w AS SELECT 2 AS n", Trait.IGNORES_FORMAT),
    REPLACE_VIEW("CREATE OR REPLACE VIEW v AS SELECT 2 AS n", Trait.IGNORES_FORMAT),
    RENAME_VIEW("ALTER VIEW v RENAME TO w", Trait.IGNORES_FORMAT),
    DROP_VIEW("DROP VIEW v", Trait.IGNORES_FORMAT, Trait.MAY_FAIL_AFTER_TAKING_EFFECT),
    CREATE_SCHEMA("CREATE SCHEMA other", Trait.IGNORES_FORMAT),
    DROP_SCHEMA("DROP SCHEMA spare", Trait.IGNORES_FORMAT, Trait.MAY_FAIL_AFTER_TAKING_EFFECT);

    /** A time within VACUUM's retention at which an earlier version was current. */
    static final String RECENT_PAST = "2030-01-12 00:00:00";

    private final String script;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed.
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    enum Trait {
        NOT_IN_EVERY_FORMAT,
        IGNORES_FORMAT,
        SHOWS_NO_CHANGE,
        /** It removes a name and then deletes files, and reports a failure of the second step too. */
        MAY_FAIL_AFTER_TAKING_EFFECT
    }

    Change(String script, Trait... traits) {
        this.script = script;
        this.traits.addAll(Set.of(traits));
    }

    String script(Variant variant) {
        return script.replace("{clauses}", variant.clauses());
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /**
     * A table with deletes and with old and recent versions, a dropped table, a view, an empty schema and plain files.
     */
    static Machine prepare(Variant variant) {
        Machine machine = new Machine();
        try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
            process.runScript("""
                    CREATE TABLE t (id INT NOT NULL, v INT, p INT) {clauses};
                    INSERT INTO t VALUES (1, 10, 1), (2, 20, 0), (5, 50, 1);
                    CREATE TABLE dropped {clauses} AS SELECT * FROM t WHERE id = 1;
                    DROP TABLE dropped;
                    CREATE VIEW v AS SELECT 1 AS n;
                    COPY (SELECT 7 AS id, 70 AS v, 1 AS p) TO '/simulated/rows.csv';
                    COPY (SELECT 7 AS id, 70 AS v, 1 AS p) TO '/simulated/warehouse/main/plain/rows.parquet';
                    CREATE SCHEMA spare""".replace("{clauses}", variant.clauses()));
            machine.pass(Duration.ofDays(2));
            process.runScript("""
                    INSERT INTO t VALUES (3, 30, 1), (4, 40, 0), (6, 60, 0);
                    UPDATE t SET v = 11 WHERE id = 1;
                    DELETE FROM t WHERE id = 2;
                    UPDATE t SET v = 12 WHERE id = 1""");
            machine.pass(Duration.ofDays(10));
            process.run("DELETE FROM t WHERE id = 6");
        }
        machine.disk().syncEverything();
        return machine;
    }
}
