package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Array;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Map;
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
}
