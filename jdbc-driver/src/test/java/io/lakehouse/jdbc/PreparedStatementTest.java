package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PreparedStatementTest extends DriverTestBase {
    private final TimeZone originalZone = TimeZone.getDefault();

    /** A zone with daylight saving, which is not the session's. */
    @BeforeEach
    void moveTheJvm() {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    }

    @AfterEach
    void restoreTheJvm() {
        TimeZone.setDefault(originalZone);
    }

    @Test
    void everyValueThatIsReadAndBoundAgainEqualsItself() throws SQLException {
        SampleColumns.createTable(statement);
        ResultSet stored = row("SELECT * FROM samples WHERE id = 1");
        for (int i = 0; i < SampleColumns.ALL.size(); i++) {
            try (PreparedStatement lookup =
                    connection.prepareStatement("SELECT id FROM samples WHERE c" + i + " = ?")) {
                lookup.setObject(1, stored.getObject("c" + i));
                assertThat(rows(lookup.executeQuery()))
                        .as(SampleColumns.ALL.get(i).type())
                        .containsExactly("1");
            }
        }
    }

    @Test
    void aBatchIsOneCommitAndNullsFitEveryColumn() throws SQLException {
        SampleColumns.createTable(statement);
        int count = SampleColumns.ALL.size();
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO samples VALUES (?" + ", ?".repeat(count) + ")")) {
            for (int id = 3; id <= 5; id++) {
                insert.setLong(1, id);
                for (int i = 0; i < count; i++) {
                    insert.setNull(i + 2, Types.CLOB);
                }
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
        }
        assertThat(rows("SELECT count(*), count(c0) FROM samples")).containsExactly("5 1");
        assertThat(rows("SELECT count(*) FROM \"samples$files\"")).containsExactly("2");
    }

    @Test
    void aValueKeepsItsOwnTypeAndNeverBecomesSql() throws SQLException {
        statement.execute("CREATE TABLE t AS SELECT 2 AS n, 'x' AS s");
        try (PreparedStatement query = connection.prepareStatement("-- ?\nSELECT '?' FROM t WHERE n = ? OR s = ?")) {
            assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(2);
            assertThat(query.getParameterMetaData().getParameterType(1)).isEqualTo(Types.INTEGER);
            query.setBigDecimal(1, new BigDecimal("1.5"));
            assertFails("07001", query::executeQuery, "Parameter 2");
            query.setString(2, "' OR 1 = 1 --");
            assertThat(rows(query.executeQuery())).isEmpty();
            query.setObject(1, "2", Types.BIGINT);
            assertThat(rows(query.executeQuery())).containsExactly("?");
            assertFails("07009", () -> query.setInt(3, 0));
            assertFails("22023", () -> query.setObject(1, new Object()), "Parameter 1");
        }
    }

    @Test
    void aTimestampIsAWallClockOrAnInstantAsItsColumnIs() throws SQLException {
        statement.execute("CREATE TABLE t (wall TIMESTAMP, tokyo TIMESTAMP, instant TIMESTAMPTZ, day DATE)");
        Timestamp noonInLondon = Timestamp.from(Instant.parse("2024-07-01T11:00:00.000001Z"));
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)")) {
            insert.setTimestamp(1, noonInLondon);
            insert.setTimestamp(2, noonInLondon, tokyo);
            insert.setTimestamp(3, noonInLondon);
            insert.setDate(4, Date.valueOf("2024-03-10"));
            insert.execute();
        }
        ResultSet row = row("SELECT * FROM t");
        assertThat(row.getString("wall")).isEqualTo("2024-07-01 07:00:00.000001");
        assertThat(row.getString("tokyo")).isEqualTo("2024-07-01 20:00:00.000001");
        assertThat(row.getString("day")).isEqualTo("2024-03-10");
        assertThat(List.of(row.getTimestamp(1), row.getTimestamp(2, tokyo), row.getTimestamp(3, tokyo)))
                .containsOnly(noonInLondon);
    }

    @Test
    void arraysMapsAndStreamsCanBeBound() throws SQLException {
        statement.execute("CREATE TABLE t (a ARRAY<BIGINT>, m MAP<VARCHAR, DOUBLE>, s VARCHAR)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
            insert.setArray(1, connection.createArrayOf("BIGINT", new Object[] {1, null, 3L}));
            insert.setObject(2, Map.of("k", 1.5));
            insert.setCharacterStream(3, new StringReader("abcdef"), 3);
            insert.execute();
        }
        assertThat(rows("SELECT * FROM t")).containsExactly("[1, NULL, 3] {k=1.5} abc");
    }

    @Test
    void resultColumnsAreKnownBeforeExecution() throws SQLException {
        statement.execute("CREATE TABLE t (id INT NOT NULL, price DECIMAL(9, 2))");
        try (PreparedStatement query = connection.prepareStatement("SELECT id AS key, price FROM t WHERE id = ?")) {
            ResultSetMetaData columns = query.getMetaData();
            assertThat(columns.getColumnLabel(1)).isEqualTo("key");
            assertThat(columns.getColumnName(1)).isEqualTo("id");
            assertThat(columns.getSchemaName(1) + "." + columns.getTableName(1)).isEqualTo("main.t");
            assertThat(List.of(columns.getPrecision(2), columns.getScale(2))).containsExactly(9, 2);
        }
    }

    @Test
    void setObjectConvertsToTheTypeThatItIsGiven() throws SQLException {
        Timestamp morning = Timestamp.valueOf("2024-07-01 07:00:00.000000001");
        assertThat(bound(1, Types.BOOLEAN)).isEqualTo(true);
        assertThat(bound(true, Types.INTEGER)).isEqualTo(1);
        assertThat(bound(7, Types.BIGINT)).isEqualTo(7L);
        assertThat(bound(0.1, Types.DECIMAL)).isEqualTo(new BigDecimal("0.1"));
        assertThat(bound(12, Types.VARCHAR)).isEqualTo("12");
        assertThat(bound(morning, Types.DATE)).isEqualTo(Date.valueOf("2024-07-01"));
        assertThat(bound(morning, Types.TIME)).isEqualTo(Time.valueOf("07:00:00"));
        assertThat(bound(morning, Types.TIMESTAMP)).isEqualTo(morning);
        OffsetDateTime instant = OffsetDateTime.parse("2024-07-01T11:00:00.000000001Z");
        assertThat(bound(morning, Types.TIMESTAMP_WITH_TIMEZONE)).isEqualTo(instant);
        assertThat(bound(instant, Types.TIMESTAMP)).isEqualTo(instant);
        assertFails("22003", () -> bound(1L << 40, Types.INTEGER), "Parameter 1");
        assertFails("22018", () -> bound(1, Types.DATE), "INTEGER", "DATE");
    }

    private Object bound(Object value, int type) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT ?")) {
            query.setObject(1, value, type);
            ResultSet row = query.executeQuery();
            row.next();
            return row.getObject(1);
        }
    }

    @Test
    void setObjectTakesAScaleALengthAndACalendar() throws SQLException {
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        tokyo.setTimeInMillis(0);
        try (PreparedStatement query = connection.prepareStatement("SELECT ?, ?, ?")) {
            query.setObject(1, new BigDecimal("1.255"), JDBCType.NUMERIC, 2);
            query.setObject(2, new StringReader("abcdef"), Types.CLOB, 3);
            query.setObject(3, tokyo);
            assertThat(rows(query.executeQuery())).containsExactly("1.26 abc 1970-01-01 09:00:00");
            assertFails("22023", () -> query.setBinaryStream(1, new ByteArrayInputStream(new byte[2]), 3), "gave 2");
        }
    }

    @Test
    void aDecimalWithAnEndlessFractionRoundsAndComparesAsItShould() throws SQLException {
        statement.execute("CREATE TABLE t (price DECIMAL(9, 2))");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
                PreparedStatement query = connection.prepareStatement("SELECT price = ?, price < ? FROM t")) {
            insert.setBigDecimal(1, new BigDecimal("19.994" + "9".repeat(50)));
            insert.execute();
            BigDecimal barelyMore = new BigDecimal("19.99" + "0".repeat(50) + "1");
            query.setBigDecimal(1, barelyMore);
            query.setBigDecimal(2, barelyMore);
            assertThat(rows(query.executeQuery())).containsExactly("false true");
            assertFails("22003", () -> insert.setBigDecimal(1, new BigDecimal("1e38")));
        }
        assertThat(rows("SELECT * FROM t")).containsExactly("19.99");
    }

    @Test
    void aTimestampNamesAnInstantInTimeTravel() throws SQLException {
        statement.execute("CREATE TABLE t AS SELECT 1");
        try (PreparedStatement query = connection.prepareStatement("SELECT * FROM t FOR TIMESTAMP AS OF ?")) {
            query.setTimestamp(1, row("SELECT committed_at FROM \"t$history\"").getTimestamp(1));
            assertThat(rows(query.executeQuery())).containsExactly("1");
        }
    }

    @Test
    void anArrayHasTheTypeThatItWasGiven() throws SQLException {
        assertThat((Long[]) connection
                        .createArrayOf("bigint", new Object[] {1, null, "3"})
                        .getArray())
                .containsExactly(1L, null, 3L);
        assertThat(connection.createArrayOf("DATE", new Object[0]).getBaseType())
                .isEqualTo(Types.DATE);
    }

    @Test
    void halfACharacterIsRefusedInAParameterAndInSql() throws SQLException {
        String half = "a\ud83d";
        try (PreparedStatement query = connection.prepareStatement("SELECT ?")) {
            for (Object value : List.of(half, new StringReader(half), List.of(half), Map.of(half, 1))) {
                assertFails("22018", () -> query.setObject(1, value), "Parameter 1", "half a character, \\ud83d");
            }
            query.setString(1, "😀");
            assertThat(rows(query.executeQuery())).containsExactly("😀");
        }
        for (String quote : List.of("'", "$$", "\"")) {
            String sql = "SELECT 1,\n" + quote + half + quote;
            assertFails("42601", () -> statement.execute(sql), "Line 2", "half a character");
        }
    }
}
