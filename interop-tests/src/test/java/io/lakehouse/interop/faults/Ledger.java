package io.lakehouse.interop.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * A table that shows whether every commit was whole. Entry n adds the row n and raises the counter in row 0, in one
 * statement, so after k entries the rows are 0 to k and the counter is k.
 */
enum Ledger {
    ICEBERG("USING iceberg"),
    DELTA("USING delta TBLPROPERTIES ('delta.enableDeletionVectors'='true', 'delta.checkpointInterval'='3')"),
    HUDI_COW("USING hudi TBLPROPERTIES ('primaryKey'='id', 'type'='cow')"),
    HUDI_MOR("USING hudi TBLPROPERTIES ('primaryKey'='id', 'type'='mor')");

    private final String clauses;

    Ledger(String clauses) {
        this.clauses = clauses;
    }

    String clauses() {
        return clauses;
    }

    void create(Connection connection) throws SQLException {
        Sql.execute(connection, "CREATE TABLE " + this + " (id BIGINT NOT NULL, n BIGINT) " + clauses);
        Sql.execute(connection, "INSERT INTO " + this + " VALUES (0, 0)");
    }

    String entry(long number) {
        return "MERGE INTO " + this + " t USING (VALUES (0), (" + number + ")) s(id) ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET n = t.n + 1 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0)";
    }

    /** The number of entries, having checked that each is whole and is there once. */
    long entries(Connection connection) throws SQLException {
        List<Long> totals =
                Sql.numbers(connection, "SELECT sum(n), max(id), count(*) - 1, count(DISTINCT id) - 1 FROM " + this);
        assertThat(totals).as("the counter, last id, rows and ids of %s", this).containsOnly(totals.get(0));
        return totals.get(0);
    }
}
