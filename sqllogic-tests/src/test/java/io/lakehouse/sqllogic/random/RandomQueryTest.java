package io.lakehouse.sqllogic.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares random queries with DuckDB, as planned by default, with the optimizer and pruning off, and with spilling
 * forced. Each seed makes its own tables and queries. {@code -Drandom.seeds=N} runs more, from {@code -Drandom.first}.
 */
class RandomQueryTest {
    private static final int QUERIES_PER_SEED = 100;
    private static final List<String> MODES =
            List.of("threads=2", "disabled_optimizer_passes=all", "force_spilling=true");
    private static final String DATA_ERROR_CLASS = "22";

    static LongStream seeds() {
        long first = Long.getLong("random.first", 1);
        return LongStream.range(first, first + Long.getLong("random.seeds", 6));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void answersEqualDuckDbs(long seed, @TempDir Path warehouse) throws SQLException {
        Choices choose = new Choices(seed);
        String url = "jdbc:lakehouse:" + warehouse + "?timezone=UTC&";
        Map<String, Connection> ours = new LinkedHashMap<>();
        try (Connection peer = openDuckDb()) {
            for (String mode : MODES) {
                ours.put(mode, DriverManager.getConnection(url + mode));
            }
            RandomTables.create(choose, ours.get(MODES.get(0)).createStatement(), peer.createStatement());

            RandomQueries queries = new RandomQueries(choose);
            List<String> faults = new ArrayList<>();
            int compared = 0;
            for (int i = 0; i < QUERIES_PER_SEED; i++) {
                compared += compare(queries.next(), ours, peer, faults) ? 1 : 0;
            }
            faults.sort(Comparator.comparingInt(String::length));
            assertThat(faults)
                    .withFailMessage(() -> faults.size() + " faults:\n" + String.join("\n", faults))
                    .isEmpty();
            assertThat(compared).as("queries that both engines answered").isGreaterThan(QUERIES_PER_SEED / 2);
        } finally {
            for (Connection connection : ours.values()) {
                connection.close();
            }
        }
    }

    /** Whether an overflow is met depends on the order of evaluation, so such a query is left out. */
    private static boolean compare(String sql, Map<String, Connection> ours, Connection peer, List<String> faults) {
        List<String> expected;
        try {
            expected = rows(peer, sql);
        } catch (SQLException e) {
            return false;
        }
        for (Map.Entry<String, Connection> mode : ours.entrySet()) {
            try {
                List<String> actual = rows(mode.getValue(), sql);
                if (!actual.equals(expected)) {
                    faults.add(mode.getKey() + ": " + sql + "\n    only DuckDB: " + without(expected, actual)
                            + "\n    only we: " + without(actual, expected));
                    return true;
                }
            } catch (SQLException e) {
                if (!e.getSQLState().startsWith(DATA_ERROR_CLASS)) {
                    faults.add(mode.getKey() + ": " + sql + "\n    " + e.getMessage());
                }
                return false;
            }
        }
        return true;
    }

    private static List<String> without(List<String> rows, List<String> others) {
        List<String> rest = new ArrayList<>(rows);
        others.forEach(rest::remove);
        return rest.size() > 4 ? rest.subList(0, 4) : rest;
    }

    private static Connection openDuckDb() throws SQLException {
        Properties options = new Properties();
        options.putAll(Map.of("autoinstall_known_extensions", "false", "threads", "1"));
        Connection connection = DriverManager.getConnection("jdbc:duckdb:", options);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET integer_division = true");
        }
        return connection;
    }

    private static List<String> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    cells.add(text(result, column));
                }
                rows.add(String.join("|", cells));
            }
            Collections.sort(rows);
            return rows;
        }
    }

    private static String text(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        if (value instanceof Timestamp) {
            return row.getObject(column, LocalDateTime.class).toString();
        }
        if (value instanceof Date) {
            return row.getObject(column, LocalDate.class).toString();
        }
        // Either zero may stand for a group that holds both.
        return String.valueOf(value instanceof Double number ? (Object) (number + 0d) : value);
    }
}
