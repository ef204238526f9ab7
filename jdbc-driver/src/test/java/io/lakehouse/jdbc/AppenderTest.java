package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AppenderTest extends DriverTestBase {
    private static final String COMMITS = "SELECT count(*) FROM \"t$history\" WHERE operation = 'append'";

    @BeforeEach
    void createTable() throws SQLException {
        statement.execute("CREATE TABLE t (id INT NOT NULL, name VARCHAR, amount DECIMAL(5, 2) DEFAULT 1)");
    }

    private Appender appender(String table, String... columns) throws SQLException {
        return connection.unwrap(LakehouseConnection.class).createAppender(table, columns);
    }

    @Test
    void manyRowsMakeOneCommitAndOneFile() throws SQLException {
        try (Appender appender = appender("main.t", "NAME", "id")) {
            for (int id = 1; id <= 50_000; id++) {
                appender.append(id % 2 == 0 ? null : "n" + id).append(id).endRow();
            }
            assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");
            assertThat(appender.finish()).isEqualTo(50_000);
        }
        assertThat(rows("SELECT sum(id), count(*) FILTER (WHERE name = 'n' || id), count(name), sum(amount) FROM t"))
                .containsExactly("1250025000 25000 25000 50000.00");
        assertThat(rows(COMMITS)).containsExactly("1");
        assertThat(rows("SELECT count(*) FROM \"t$files\"")).containsExactly("1");
    }

    @Test
    void everyTypeIsCopiedFromAResultOfTheSameConnection() throws SQLException {
        SampleColumns.createTable(statement);
        statement.execute("CREATE TABLE twin LIKE samples");
        try (Appender appender = appender("twin")) {
            ResultSet source = statement.executeQuery("SELECT * FROM samples");
            while (source.next()) {
                for (int column = 1; column <= source.getMetaData().getColumnCount(); column++) {
                    appender.append(source.getObject(column));
                }
                appender.endRow();
            }
            appender.finish();
        }
        assertThat(rows("SELECT * FROM twin ORDER BY id"))
                .hasSize(2)
                .isEqualTo(rows("SELECT * FROM samples ORDER BY id"));
    }

    @Test
    void valuesAreConvertedAsInsertConvertsThem() throws SQLException {
        statement.execute(
                "CREATE TABLE u (b BOOLEAN, n BIGINT, r REAL, d DOUBLE, m DECIMAL(5, 2), day DATE, at TIMESTAMPTZ, c VARCHAR)");
        try (Appender appender = appender("u")) {
            Timestamp instant = Timestamp.from(Instant.EPOCH);
            appender.append(true)
                    .append(7)
                    .append(0.1f)
                    .append(0.1)
                    .append(new BigDecimal("1.50"))
                    .append(LocalDate.EPOCH);
            appender.append(instant).append('x').endRow();
            appender.appendRow(false, (short) 8, 2, 3L, 1.005e1, "2024-02-29", null, "");
            appender.finish();
        }
        assertThat(rows("SELECT * FROM u ORDER BY n"))
                .containsExactly(
                        "true 7 0.1 0.1 1.50 1970-01-01 1970-01-01 00:00:00+00 x",
                        "false 8 2.0 3.0 10.05 2024-02-29 null ");
    }

    @Test
    void aFailureNamesItsPlaceAndCommitsNothing() throws SQLException {
        Appender overflowing = appender("t", "id");
        overflowing.append(1).endRow();
        assertFails("22003", () -> overflowing.append(1L << 40), "Row 2", "'id'");
        assertFails("55000", overflowing::finish, "closed");
        assertFails("22023", () -> appender("t").append(1).endRow(), "3 values", "has 1");
        assertFails("22023", () -> appender("t", "id").append(1).append(2), "has more");
        assertFails("22023", () -> appender("t", "id").append(1).finish(), "endRow");
        assertFails("42703", () -> appender("t", "nam"), "name");
        Appender withNull = appender("t", "id");
        withNull.append(null).endRow();
        assertFails("23502", withNull::finish, "id");
        Appender forgotten = appender("t", "id");
        forgotten.appendRow(1);
        assertFails("55000", forgotten::close, "without finish()");
        connection.setReadOnly(true);
        assertFails("25006", () -> appender("t"));
        assertThat(rows(COMMITS)).containsExactly("0");
    }

    @Test
    void appendersToSeveralTablesWorkSideBySide() throws SQLException {
        statement.execute("CREATE SCHEMA s; CREATE TABLE s.t (id INT) USING delta");
        try (Appender first = appender("t", "id");
                Appender second = appender("s.t")) {
            first.appendRow(1);
            second.appendRow(2);
            statement.execute("INSERT INTO t (id) VALUES (3); USE s");
            first.finish();
            second.finish();
        }
        assertThat(rows("SELECT sum(id), (SELECT sum(id) FROM s.t) FROM main.t"))
                .containsExactly("4 2");
    }

    @Test
    void inATransactionTheRowsWaitForItsEnd() throws SQLException {
        connection.setAutoCommit(false);
        try (Appender appender = appender("t", "id")) {
            appender.appendRow(1);
            appender.finish();
        }
        assertThat(rows("SELECT id FROM t")).containsExactly("1");
        Appender late = appender("t", "id");
        late.appendRow(2);
        connection.rollback();
        assertFails("25001", late::finish, "transaction ended");
        assertThat(rows("SELECT id FROM t")).isEmpty();
    }

    @Test
    void halfACharacterIsRefused() throws SQLException {
        for (Object half : List.of("cut \ud83d", "\ude00\ud83d", '\ud83d', CharBuffer.wrap("😀\ude00"))) {
            Appender appender = appender("t", "id", "name");
            appender.appendRow(1, "whole 😀");
            assertFails("22018", () -> appender.appendRow(2, half), "Row 2", "half a character");
        }
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");
    }
}
