package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls and the SQL of Metabase's JDBC defaults and of Tableau's generic connector. */
class BiToolReplayTest extends DriverTestBase {
    private static final String[] METABASE_TABLE_TYPES = {
        "TABLE", "PARTITIONED TABLE", "VIEW", "FOREIGN TABLE", "MATERIALIZED VIEW", "EXTERNAL TABLE", "DYNAMIC_TABLE"
    };

    @BeforeEach
    void createTable() throws SQLException {
        statement.execute("""
                CREATE TABLE sales (id BIGINT NOT NULL, shop VARCHAR, amount DECIMAL(9, 2), day DATE, clock TIME, wall TIMESTAMP, instant TIMESTAMPTZ);
                INSERT INTO sales VALUES
                  (1, 'Oslo', 1.5, DATE '2024-03-10', TIME '02:30:00', TIMESTAMP '2024-03-10 02:30:00', TIMESTAMP '2024-03-10 02:30:00'),
                  (2, 'Lima', 2.5, NULL, NULL, NULL, NULL)""");
    }

    private void setUpAsMetabase() throws SQLException {
        assertThat(connection.getMetaData().supportsTransactionIsolationLevel(Connection.TRANSACTION_READ_UNCOMMITTED))
                .isTrue();
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
        connection.setReadOnly(false);
        statement.execute("SET TIME ZONE 'UTC'");
        connection.setReadOnly(true);
        connection.setAutoCommit(true);
        connection.setNetworkTimeout(Runnable::run, 600_000);
        connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
    }

    private PreparedStatement prepareAsMetabase(String sql) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(
                sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, ResultSet.CLOSE_CURSORS_AT_COMMIT);
        prepared.setFetchDirection(ResultSet.FETCH_FORWARD);
        prepared.setFetchSize(500);
        prepared.setQueryTimeout(15);
        return prepared;
    }

    private void deleteFiles(String table, String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(warehouse.resolve("main").resolve(table))) {
            List<Path> doomed =
                    files.filter(file -> file.toString().endsWith(suffix)).toList();
            assertThat(doomed).isNotEmpty();
            for (Path file : doomed) {
                Files.delete(file);
            }
        }
    }

    @Test
    void metabaseSyncsWithoutReadingDataOrManifests() throws Exception {
        statement.execute("CREATE TABLE gone (id INT); CREATE VIEW broken AS SELECT * FROM gone; DROP TABLE gone");
        deleteFiles("sales", ".parquet");
        deleteFiles("sales", ".avro");
        setUpAsMetabase();
        DatabaseMetaData metadata = connection.getMetaData();
        List<String> selectable = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        ResultSet schemas = metadata.getSchemas();
        while (schemas.next()) {
            String schema = schemas.getString("TABLE_SCHEM");
            ResultSet tables = metadata.getTables(null, schema.replace("_", "\\_"), "%", METABASE_TABLE_TYPES);
            while (tables.next()) {
                String name = "\"" + schema + "\".\"" + tables.getString("TABLE_NAME") + "\"";
                try (PreparedStatement probe =
                        prepareAsMetabase("SELECT TRUE AS \"_\" FROM " + name + " WHERE 1 <> 1 LIMIT 0")) {
                    probe.execute();
                    selectable.add(name);
                } catch (SQLException e) {
                    assertThat(connection.isValid(5)).isTrue();
                    refused.add(name);
                }
            }
        }
        assertThat(selectable).containsExactly("\"main\".\"sales\"");
        assertThat(refused).containsExactly("\"main\".\"broken\"");

        List<String> declared = rows(metadata.getColumns(null, "main", "sales", null), "COLUMN_NAME", "TYPE_NAME");
        for (String probe : List.of(
                "SELECT * FROM \"main\".\"sales\" WHERE 1 <> 1 LIMIT 0",
                "SELECT * FROM sales WHERE 1=0",
                "SELECT * FROM (SELECT * FROM sales) SPARK_GEN_SUBQ_0 WHERE 1=0")) {
            ResultSet empty = statement.executeQuery(probe);
            ResultSetMetaData columns = empty.getMetaData();
            List<String> described = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                described.add(columns.getColumnLabel(column) + " " + columns.getColumnTypeName(column));
            }
            assertThat(described).hasSize(7).isEqualTo(declared);
            assertThat(empty.next()).isFalse();
        }
    }

    @Test
    void metabaseBindsAndReadsTheTimeClasses() throws SQLException {
        setUpAsMetabase();
        LocalDateTime wall = LocalDateTime.of(2024, 3, 10, 2, 30);
        OffsetDateTime instant = wall.atOffset(ZoneOffset.UTC);
        try (PreparedStatement query = prepareAsMetabase("""
                -- Metabase:: userID: 1 queryType: native queryHash: why?
                SELECT day, clock, wall, instant FROM "main"."sales"
                WHERE day = ? AND clock = ? AND wall = ? AND clock = ? AND instant = ? AND instant = ?""")) {
            assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(6);
            query.setObject(1, wall.toLocalDate(), Types.DATE);
            query.setObject(2, wall.toLocalTime(), Types.TIME);
            query.setObject(3, wall, Types.TIMESTAMP);
            query.setObject(4, instant.toOffsetTime(), Types.TIME_WITH_TIMEZONE);
            query.setObject(5, instant, Types.TIMESTAMP_WITH_TIMEZONE);
            query.setObject(6, instant.atZoneSameInstant(ZoneId.of("Asia/Tokyo")), Types.TIMESTAMP_WITH_TIMEZONE);
            query.setMaxRows(2000);
            ResultSet row = query.executeQuery();
            assertThat(row.next()).isTrue();
            assertThat(row.getObject(1, LocalDate.class)).isEqualTo(wall.toLocalDate());
            assertThat(row.getObject(2, LocalTime.class)).isEqualTo(wall.toLocalTime());
            assertThat(row.getObject(2, OffsetTime.class)).isEqualTo(instant.toOffsetTime());
            assertThat(row.getObject(3, LocalDateTime.class)).isEqualTo(wall);
            assertThat(row.getObject(4, OffsetDateTime.class)).isEqualTo(instant);
        }
    }

    @Test
    void metabaseFingerprintsAndGroups() throws SQLException {
        assertThat(rows("""
                        SELECT "source"."substring1" AS "substring1" FROM (SELECT SUBSTRING("main"."sales"."shop", 1, 1234) AS "substring1"
                        FROM "main"."sales") AS "source" ORDER BY 1 LIMIT 10000""")).containsExactly("Lima", "Oslo");
        assertThat(rows("""
                        SELECT DATE_TRUNC('month', "main"."sales"."day") AS "day", COUNT(*) AS "count",
                          CAST(SUM(CASE WHEN LOWER("main"."sales"."shop") LIKE '%os%' THEN 1 ELSE 0.0 END) AS float) / NULLIF(COUNT(*), 0)
                        FROM "main"."sales" GROUP BY DATE_TRUNC('month', "main"."sales"."day")
                        ORDER BY DATE_TRUNC('month', "main"."sales"."day") ASC""")).containsExactly("2024-03-01 1 1.0", "null 1 0.0");
    }

    @Test
    void tableauLearnsWhatWorksByTrying() throws SQLException {
        assertThat(rows("SELECT \"COL\" FROM (SELECT 1 AS \"COL\") \"CHECKTOP\" LIMIT 1"))
                .containsExactly("1");
        assertThat(rows("SELECT * FROM (SELECT id FROM sales ORDER BY 1 LIMIT 1) \"t\""))
                .containsExactly("1");
        assertThat(rows("SELECT shop, SUM(amount) FROM sales GROUP BY 1 ORDER BY 2"))
                .containsExactly("Oslo 1.50", "Lima 2.50");
        assertThat(rows("SELECT SUM(amount) FROM sales HAVING (COUNT(1) > 0)")).containsExactly("4.00");
        for (String refused : List.of(
                "CREATE LOCAL TEMPORARY TABLE \"#Tableau_1\" (\"COL\" INTEGER) ON COMMIT PRESERVE ROWS",
                "SELECT * INTO \"#Tableau_2\" FROM (SELECT 1 AS \"COL\") \"CHECKTEMP\"",
                "SELECT TOP 1 \"COL\" FROM (SELECT 1 AS \"COL\") \"CHECKTOP\"")) {
            assertThatThrownBy(() -> statement.execute(refused))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(failure.getSQLState()).isIn("42601", "0A000"));
        }
        assertThat(rows("SHOW TABLES")).containsExactly("sales");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {fn CONVERT({fn TRUNCATE(12.78, 1)}, SQL_VARCHAR)}                               | 12.7
            {fn CONVERT({d '2024-02-29'}, SQL_TIMESTAMP)}                                    | 2024-02-29 00:00:00
            {fn TIMESTAMPADD(SQL_TSI_DAY, 1, {ts '2024-02-28 10:00:00'})}                    | 2024-02-29 10:00:00
            {fn TIMESTAMPDIFF(SQL_TSI_MONTH, {d '2024-01-01'}, {d '2024-03-01'})}            | 2
            {fn IFNULL(NULL, {fn CONCAT({fn LCASE('A')}, {fn UCASE('b')})})}                 | aB
            {fn CHAR({fn ASCII('a')} + {fn CHAR_LENGTH('xy')})}                              | c
            {fn SUBSTRING({fn RIGHT({fn LTRIM({fn RTRIM(' abcd ')})}, 3)}, 1, 2)}            | bc
            {fn REPLACE({fn REPEAT('ab', 2)}, 'a', '{d}')}                                   | {d}b{d}b
            {fn MOD(7, 4)} + {fn LOG(1)} + {fn LOG10(100)} + {fn POWER(2, 2)} + {fn SQRT(4)} | 11.0
            {fn CEILING(1.5)} + {fn FLOOR(1.5)} + {fn ABS(-1)} + {fn SIGN(-2)}               | 3
            {fn ROUND({fn DEGREES({fn ATAN2(1, 1)})} + {fn SIN({fn RADIANS(0)})} * {fn PI()}, 0)} | 45.0
            {fn YEAR({d '2024-02-29'})} + {fn QUARTER({d '2024-02-29'})} + {fn MONTH({d '2024-02-29'})} | 2027
            {fn HOUR({t '01:02:03'})} + {fn MINUTE({t '01:02:03'})} + {fn SECOND({t '01:02:03'})} | 6
            {fn WEEK({d '2024-02-29'})} + {fn DAYOFMONTH({d '2024-02-29'})} + {fn DAYOFYEAR({d '2024-02-29'})} | 98
            {fn CONCAT({fn DAYNAME({d '2024-02-29'})}, {fn MONTHNAME({d '2024-02-29'})})}    | ThursdayFebruary
            {fn CURRENT_DATE()} = {fn CURDATE()} AND {fn CURRENT_DATE} <= {fn NOW()}         | true
            count(*) FROM {oj sales a LEFT OUTER JOIN sales b ON a.id = b.id + 1}            | 2
            'a%' LIKE 'a!%' {escape '!'}                                                     | true
            id FROM sales ORDER BY id {limit 1 offset 1}                                     | 2
            """)
    void escapesWork(String select, String expected) throws SQLException {
        assertThat(rows("SELECT " + select)).containsExactly(expected);
    }

    @Test
    void resultMetadataIsExact() throws SQLException {
        ResultSet result =
                row("SELECT a.id, b.id, a.amount * a.amount FROM sales a LEFT JOIN sales b ON FALSE WHERE a.id = 1");
        ResultSetMetaData columns = result.getMetaData();
        assertThat(columns.isSigned(1)).isTrue();
        assertThat(columns.isNullable(2)).isEqualTo(ResultSetMetaData.columnNullable);
        assertThat(List.of(columns.getPrecision(3), columns.getScale(3))).containsExactly(18, 4);
        assertThat(result.getLong(2)).isZero();
        assertThat(result.wasNull()).isTrue();
        assertThat(result.getBigDecimal(3)).isEqualTo("2.2500");
        assertThat(result.wasNull()).isFalse();
    }

    @Test
    void aBoundValuePrunesFiles() throws Exception {
        deleteFiles("sales", ".parquet");
        statement.execute("INSERT INTO sales (id, day) VALUES (7, DATE '2030-01-01')");
        for (Object value : List.of(LocalDate.of(2030, 1, 1), Timestamp.valueOf("2030-01-01 00:00:00"), "2030-01-01")) {
            try (PreparedStatement query = connection.prepareStatement("SELECT id FROM sales WHERE day = ?")) {
                query.setObject(1, value);
                assertThat(rows(query.executeQuery())).containsExactly("7");
            }
        }
    }
}
