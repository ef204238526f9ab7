package io.lakehouse.execution.function.scalar;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.DATE;
import static io.lakehouse.storage.type.DataType.DOUBLE;
import static io.lakehouse.storage.type.DataType.INTEGER;
import static io.lakehouse.storage.type.DataType.INTERVAL_DAY_TIME;
import static io.lakehouse.storage.type.DataType.TIMESTAMP;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lakehouse.execution.evaluation.Outcomes;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Functions give DuckDB's answers on seeded arguments, wherever DuckDB's definition is ours. */
class DuckDbAgreementTest {
    private static final Map<String, DataType> TYPES = Map.of(
            "int",
            INTEGER,
            "long",
            BIGINT,
            "double",
            DOUBLE,
            "decimal",
            DataType.decimal(9, 3),
            "wide",
            DataType.decimal(30, 5),
            "text",
            VARCHAR,
            "date",
            DATE,
            "timestamp",
            TIMESTAMP,
            "span",
            INTERVAL_DAY_TIME,
            "ints",
            DataType.array(INTEGER));

    private static Connection duckDb;

    @BeforeAll
    static void open() throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("threads", "1");
        duckDb = DriverManager.getConnection("jdbc:duckdb:", options);
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    /**
     * Each line has our function, its arguments as column types or literals, and DuckDB's SQL over the columns a, b and
     * c.
     */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            like; text, text; a LIKE b
            ilike; text, text; a ILIKE b
            like; text, '%abc%abc%'; a LIKE '%abc%abc%'
            like; text, '_%_b%'; a LIKE '_%_b%'
            like; text, '%b_'; a LIKE '%b_'
            like; text, 'a!%', '!'; a LIKE 'a!%' ESCAPE '!'
            ||; text, text; a || b
            concat; text, int, text; a || b || c
            concat_ws; text, text, text; concat_ws(a, b, c)
            length; text; length(a)
            upper; text; upper(a)
            lower; text; lower(a)
            reverse; text; reverse(a)
            substring; text, 2; substring(a, 2)
            substring; text, 0, 3; substring(a, 0, 3)
            substring; text, -1, 2; substring(a, -1, 2)
            left; text, int; left(a, b)
            right; text, int; right(a, b)
            strpos; text, text; strpos(a, b)
            starts_with; text, text; starts_with(a, b)
            ends_with; text, text; ends_with(a, b)
            trim; text; trim(a)
            ltrim; text, text; ltrim(a, b)
            rtrim; text, text; rtrim(a, b)
            lpad; text, 5, 'xé'; lpad(a, 5, 'xé')
            rpad; text, 2, text; rpad(a, 2, b)
            replace; text, text, text; replace(a, b, c)
            translate; text, text, text; translate(a, b, c)
            split_part; text, 'b', 2; string_split(a, 'b')[2]
            split_part; text, 'b', -1; split_part(a, 'b', -1)
            codepoint; text; ascii(a)
            md5; text; md5(a)
            sha256; text; sha256(a)
            to_hex; text; hex(a)
            to_base64; text; to_base64(encode(a))
            regexp_like; text, '^.b|c$'; regexp_matches(a, '^.b|c$')
            regexp_replace; text, '(a)(.)', '\\2\\1'; regexp_replace(a, '(a)(.)', '\\2\\1', 'g')
            regexp_replace; text, '', '-'; regexp_replace(a, '', '-', 'g')
            regexp_count; text, '[a-c]+'; len(regexp_extract_all(a, '[a-c]+'))
            abs; long; abs(a)
            abs; wide; abs(a)
            -; int; -a
            sign; decimal; sign(a)
            floor; decimal; floor(a)
            ceil; wide; ceil(a)
            round; decimal, 1; round(a, 1)
            round; wide, 2; round(a, 2)
            round; decimal, -1; round(a, -1)
            truncate; decimal; trunc(a)
            round; double; round(a)
            round; double, 2; round(a, 2)
            floor; double; floor(a)
            ceil; double; ceil(a)
            sqrt; decimal; sqrt(a)
            ln; decimal; ln(a)
            log; decimal; log(a)
            log2; int; log2(a)
            atan2; double, double; atan2(a, b)
            greatest; int, int, int; CASE WHEN NOT (a IS NULL OR b IS NULL OR c IS NULL) THEN greatest(a, b, c) END
            least; text, text; CASE WHEN a < b THEN a WHEN b <= a THEN b END
            nullif; int, int; nullif(a, b)
            bitwise_xor; long, long; xor(a, b)
            bit_count; int; bit_count(a)
            year; date; year(a)
            quarter; date; quarter(a)
            month; timestamp; month(a)
            day; date; day(a)
            week; date; week(a)
            year_of_week; date; isoyear(a)
            day_of_year; date; dayofyear(a)
            day_of_week; timestamp; isodow(a)
            date_part; 'dow', date; isodow(a)
            date_part; 'century', date; date_part('century', a)
            date_part; 'decade', date; date_part('decade', a)
            date_part; 'microsecond', timestamp; date_part('microsecond', a)
            date_part; 'epoch', timestamp; date_part('epoch', a)
            hour; timestamp; hour(a)
            dayname; date; dayname(a)
            last_day; date; last_day(a)
            date_trunc; 'week', date; date_trunc('week', a)::DATE
            date_trunc; 'quarter', timestamp; date_trunc('quarter', a)::TIMESTAMP
            date_trunc; 'minute', timestamp; date_trunc('minute', a)
            date_add; 'month', 13, date; (a + INTERVAL 13 MONTH)::DATE
            date_add; 'year', -3, timestamp; a - INTERVAL 3 YEAR
            date_diff; 'month', date, date; date_sub('month', a, b)
            date_diff; 'year', timestamp, timestamp; date_sub('year', a, b)
            date_diff; 'day', timestamp, timestamp; date_sub('day', a, b)
            date_diff; 'hour', timestamp, timestamp; date_sub('hour', a, b)
            -; date, date; a - b
            +; date, 45; a + 45
            +; timestamp, span; a + b
            -; date, span; a - b
            strftime; timestamp, '%a %A %b %B %-d %j %y %I:%M:%S.%f %p %G-%V'; strftime(a, '%a %A %b %B %-d %j %y %I:%M:%S.%f %p %G-%V')
            to_char; timestamp, 'FMDay DD Mon YYYY HH24:MI'; strftime(a, '%A %d %b %Y %H:%M')
            format_datetime; timestamp, 'EEE d MMMM yyyy HH:mm:ss.SSS'; strftime(a, '%a %-d %B %Y %H:%M:%S.%g')
            date_format; timestamp, '%W %M %e %T'; strftime(a, '%A %B %-d %H:%M:%S')
            element_at; ints, int; a[b]
            cardinality; ints; len(a)
            array_sort; ints; list_sort(a)
            array_max; ints; list_max(a)
            reverse; ints; list_reverse(a)
            array; int, int; [a, b]
            """)
    void agrees(String function, String argumentText, String sql) throws SQLException {
        List<DataType> types = new ArrayList<>();
        List<Expression> arguments = Arrays.stream(argumentText.split(", "))
                .map(text -> argument(text, types))
                .toList();
        Expression call = Expressions.call(function, arguments);
        List<List<Object>> rows = Outcomes.rows(types, 60, sql.hashCode());
        List<Object> ours = Outcomes.of(call, types, rows);
        try (Statement statement = duckDb.createStatement();
                ResultSet theirs = statement.executeQuery(query(sql, types, rows))) {
            for (int i = 0; theirs.next(); i++) {
                Object value = Outcomes.ERROR.equals(ours.get(i)) ? null : ours.get(i);
                String expected = Objects.equals(theirs.getString(1), "-nan") ? "nan" : theirs.getString(1);
                if (value instanceof Double number && Double.isFinite(number) && expected != null) {
                    assertThat(number)
                            .as("%s on %s", sql, rows.get(i))
                            .isCloseTo(Double.valueOf(expected), within(Math.abs(number) * 1e-14));
                } else {
                    assertThat(value == null ? null : text(call.type(), value))
                            .as("%s on %s", sql, rows.get(i))
                            .isEqualTo(expected);
                }
            }
        }
    }

    private static Expression argument(String text, List<DataType> columns) {
        if (TYPES.containsKey(text)) {
            columns.add(TYPES.get(text));
            return new Expression.Column(columns.size() - 1, TYPES.get(text));
        }
        return text.startsWith("'")
                ? new Expression.Literal(VARCHAR, text.substring(1, text.length() - 1))
                : new Expression.Literal(INTEGER, Integer.valueOf(text));
    }

    private static String query(String sql, List<DataType> types, List<List<Object>> rows) {
        String values = IntStream.range(0, rows.size())
                .mapToObj(row -> IntStream.range(0, types.size())
                        .mapToObj(column ->
                                literal(types.get(column), rows.get(row).get(column)))
                        .collect(joining(", ", "(" + row + ", ", ")")))
                .collect(joining(", "));
        String names = String.join(", ", List.of("a", "b", "c").subList(0, types.size()));
        return "SELECT TRY(" + sql + ")::VARCHAR FROM (VALUES " + values + ") t(n, " + names + ") ORDER BY n";
    }

    private static String literal(DataType type, Object value) {
        if (type.kind() == TypeKind.INTERVAL_DAY_TIME) {
            return "to_microseconds(" + value + "::BIGINT)";
        }
        String typeName = type.kind() == TypeKind.ARRAY ? "INTEGER[]" : type.toString();
        return (value == null ? "NULL" : "'" + text(type, value) + "'") + "::" + typeName;
    }

    private static String text(DataType type, Object value) {
        String text = ValueText.format(type, value, ZoneOffset.UTC);
        return value instanceof Double ? text.replace("Infinity", "inf").replace("NaN", "nan") : text;
    }
}
