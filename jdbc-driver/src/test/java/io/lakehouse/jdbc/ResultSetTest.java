package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Calendar;
import java.util.Map;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class ResultSetTest extends DriverTestBase {
    @Test
    void objectsHaveTheClassThatMetadataNames() throws Exception {
        SampleColumns.createTable(statement);
        ResultSet result = row("SELECT * FROM samples ORDER BY id");
        ResultSetMetaData columns = result.getMetaData();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            assertThat(result.getObject(column)).isInstanceOf(Class.forName(columns.getColumnClassName(column)));
            assertThat(result.getString(column)).isNotEmpty();
            assertThat(result.wasNull()).isFalse();
        }
        result.next();
        for (int column = 2; column <= columns.getColumnCount(); column++) {
            assertThat(result.getObject(column)).isNull();
            assertThat(result.getLong(column)).isZero();
            assertThat(result.wasNull()).isTrue();
        }
    }

    @Test
    void numbersConvertUnlessTheyDoNotFit() throws SQLException {
        ResultSet row = row("SELECT 3000000000 AS big, 12.75 AS price, '42' AS text, DATE '2024-01-31' AS day");
        assertThat(row.getDouble("BIG")).isEqualTo(3e9);
        assertThat(row.getInt("price")).isEqualTo(12);
        assertThat(row.getObject("text", long.class)).isEqualTo(42L);
        assertFails("22003", () -> row.getInt("big"), "big", "3000000000");
        assertFails("22018", () -> row.getInt("day"), "day");
        assertFails("42703", () -> row.getInt("prize"), "price");
        assertFails("07009", () -> row.getInt(5));
    }

    @Test
    void instantsAreShownInTheSessionsZone() throws SQLException {
        statement.execute("SET timezone = 'Europe/Paris'");
        ResultSet row = row("SELECT CAST('2024-10-27 01:30:00+00:00' AS TIMESTAMPTZ)");
        assertThat(row.getObject(1)).isEqualTo(OffsetDateTime.parse("2024-10-27T02:30+01:00"));
        assertThat(row.getObject(1, Instant.class)).isEqualTo(Instant.parse("2024-10-27T01:30:00Z"));
        assertThat(row.getObject(1, LocalTime.class)).isEqualTo(LocalTime.of(2, 30));
        assertThat(row.getDate(1)).isEqualTo(Date.valueOf("2024-10-27"));
    }

    @Test
    void nestedValuesAreArraysStructsAndMaps() throws SQLException {
        ResultSet row =
                row("SELECT ARRAY[1, NULL], CAST(ROW(1, ARRAY['x']) AS ROW(a INT, b ARRAY<VARCHAR>)), MAP['k', 2]");
        Array array = row.getArray(1);
        Struct struct = (Struct) row.getObject(2);

        assertThat((Integer[]) array.getArray()).containsExactly(1, null);
        assertThat(array.getBaseTypeName()).isEqualTo("INTEGER");
        assertThat(rows(array.getResultSet())).containsExactly("1 1", "2 null");
        assertThat((String[]) ((Array) struct.getAttributes()[1]).getArray()).containsExactly("x");
        assertThat(struct).hasToString("{a=1, b=[x]}");
        assertThat(row.getObject(3)).isEqualTo(Map.of("k", 2));
    }

    @Test
    void simpleTypesSuitClientsThatKnowNoOthers() throws SQLException {
        try (Connection simple = connect("simple_types=true")) {
            ResultSet row = simple.createStatement().executeQuery("SELECT ARRAY[1], now()");
            row.next();
            assertThat(row.getMetaData().getColumnType(1)).isEqualTo(Types.VARCHAR);
            assertThat(row.getObject(1)).isEqualTo("[1]");
            assertThat(row.getObject(2)).isInstanceOf(Timestamp.class);
        }
    }

    @Test
    void theCursorMovesForwardOnly() throws SQLException {
        ResultSet result = statement.executeQuery("SELECT * FROM generate_series(1, 10000)");
        assertThat(result.isBeforeFirst()).isTrue();
        assertFails("24000", () -> result.getLong(1));
        assertThat(result.absolute(9999)).isTrue();
        assertThat(result.getLong(1)).isEqualTo(9999);
        assertThatThrownBy(() -> result.absolute(1)).isInstanceOf(SQLFeatureNotSupportedException.class);
        assertThat(result.next()).isTrue();
        assertThat(result.isLast()).isTrue();
        assertThat(result.next()).isFalse();
        assertThat(result.isAfterLast()).isTrue();
    }

    @Test
    void getObjectGivesEveryClassOfJdbcsTable() throws SQLException {
        ResultSet row = row("SELECT 'x', X'01', TIMESTAMP '2024-01-31 10:00:00', ARRAY[1.5, 2], ARRAY[1, NULL]");
        assertThat(row.getObject(1, Clob.class).getSubString(1, 1)).isEqualTo("x");
        assertThat(row.getObject(1, CharSequence.class)).isEqualTo("x");
        assertThat(row.getObject(2, Blob.class).getBytes(1, 1)).containsExactly(1);
        assertThat(row.getObject(3, Calendar.class).get(Calendar.HOUR_OF_DAY)).isEqualTo(10);
        assertThat(row.getObject(4, double[].class)).containsExactly(1.5, 2);
        assertFails("22018", () -> row.getObject(5, int[].class));
    }

    @Test
    void conversionsInventNothing() throws SQLException {
        ResultSet row = row("SELECT TIME '10:00:00', '1e999999999', '1e-999999999'");
        assertFails("22018", () -> row.getDate(1));
        assertFails("22018", () -> row.getDate(1, Calendar.getInstance()));
        assertFails("22003", () -> row.getLong(2));
        assertThat(row.getLong(3)).isZero();
    }

    @Test
    void aCalendarShowsAnInstantInItsOwnZone() throws SQLException {
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        ResultSet row = row("SELECT CAST('2024-01-31 20:00:00+00:00' AS TIMESTAMPTZ)");
        assertThat(row.getDate(1, tokyo)).hasSameTimeAs(Timestamp.from(Instant.parse("2024-02-01T00:00:00+09:00")));
    }

    /** The zone's offset has changed since 1970, the date on which JDBC puts a time of day. */
    @Test
    void anOffsetTimeThatIsReadAndBoundAgainEqualsItself() throws SQLException {
        statement.execute("SET timezone = 'Asia/Singapore'");
        try (PreparedStatement query = connection.prepareStatement("SELECT ?")) {
            query.setObject(1, row("SELECT TIME '10:00:00'").getObject(1, OffsetTime.class));
            assertThat(rows(query.executeQuery())).containsExactly("10:00:00");
        }
    }

    @Test
    void everyBaseTypeOfAnArrayIsListed() throws SQLException {
        ResultSet row = row("SELECT ARRAY[ARRAY[1]], ARRAY[ROW(1)], ARRAY[1.5]");
        assertThat(rows(connection.getMetaData().getTypeInfo(), "TYPE_NAME"))
                .contains(
                        row.getArray(1).getBaseTypeName(),
                        row.getArray(2).getBaseTypeName(),
                        row.getArray(3).getBaseTypeName());
    }

    @Test
    void textWithAnOffsetIsAnInstant() throws SQLException {
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        ResultSet row = row("SELECT '2024-01-31 23:30:00.5-05', '2024-02-01T04:30:00.5Z', '2024-01-31 10:00 nowhere'");
        OffsetDateTime written = OffsetDateTime.parse("2024-01-31T23:30:00.5-05:00");
        assertThat(row.getTimestamp(1).toInstant()).isEqualTo(written.toInstant());
        assertThat(row.getTimestamp(2, tokyo).toInstant()).isEqualTo(written.toInstant());
        assertThat(row.getObject(1, OffsetDateTime.class)).hasToString(written.toString());
        assertThat(row.getObject(1, LocalDate.class)).isEqualTo(written.toLocalDate());
        assertFails("22018", () -> row.getTimestamp(3), "nowhere");
    }

    @Test
    void aCalendarMayHaveAZoneOfTheApplications() throws SQLException {
        Calendar own = Calendar.getInstance(new SimpleTimeZone(5 * 3_600_000, "head office"));
        ResultSet row = row("SELECT TIMESTAMP '2024-02-01 00:00:00', CAST('2024-01-31 20:00:00+00' AS TIMESTAMPTZ)");
        Timestamp midnight = Timestamp.from(Instant.parse("2024-02-01T00:00:00+05:00"));
        assertThat(row.getTimestamp(1, own)).isEqualTo(midnight);
        assertThat(row.getDate(2, own)).hasSameTimeAs(midnight);
    }
}
