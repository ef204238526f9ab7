package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest extends DriverTestBase {
    @Test
    void risesWhileRowsAreRead() throws SQLException {
        LakehouseConnection lakehouse = connection.unwrap(LakehouseConnection.class);
        List<Double> fractions = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET threads = 1");
            ResultSet rows = statement.executeQuery("SELECT * FROM generate_series(1, 2000000)");
            while (rows.next()) {
                if (rows.getLong(1) % 500_000 == 0) {
                    fractions.add(lakehouse.progress().fraction().orElseThrow());
                }
            }
        }
        assertThat(fractions).hasSize(4).isSorted().doesNotHaveDuplicates();
        assertThat(fractions.get(1)).isBetween(0.4, 0.6);
        assertThat(lakehouse.progress().rowsRead()).isEqualTo(2_000_000);
        assertThat(lakehouse.progress().fraction().orElseThrow()).isBetween(0.999, 1.0);
    }

    @Test
    void startsAfreshWithEachStatement() throws SQLException {
        LakehouseConnection lakehouse = connection.unwrap(LakehouseConnection.class);
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT * FROM generate_series(1, 300) g(id)");
            assertThat(lakehouse.progress().rowsRead()).isEqualTo(300);
            statement.execute("INSERT INTO t SELECT id FROM t WHERE id <= 7");
            assertThat(lakehouse.progress().rowsRead()).isEqualTo(7);
            statement.execute("DROP TABLE t");
        }
        assertThat(lakehouse.progress().rowsRead()).isZero();
        assertThat(lakehouse.progress().fraction()).isEmpty();
    }
}
