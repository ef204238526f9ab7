package io.lakehouse.sqllogic.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.planner.optimizer.Pass;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random queries give DuckDB's answers with all passes, with none, and with one switched off. {@code -Dseeds=N} runs
 * more of them.
 */
class RandomQueriesTest {
    private static final int QUERIES_PER_SEED = 60;

    private static final List<Pass> PASSES = List.of(Pass.values());

    @TempDir
    Path warehouse;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void answersDoNotDependOnTheEngineOrThePasses(long seed) throws SQLException {
        RandomQueries queries = new RandomQueries(seed);
        List<String> differences = new ArrayList<>();
        int judged = 0;
        try (Connection lakehouse = DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
                Connection duckDb = openDuckDb();
                Statement ours = lakehouse.createStatement()) {
            for (String sql : queries.tables()) {
                ours.execute(sql);
                try (Statement theirs = duckDb.createStatement()) {
                    theirs.execute(sql);
                }
            }
            for (int i = 0; i < QUERIES_PER_SEED; i++) {
                String sql = queries.next();
                ours.execute("SET disabled_optimizer_passes = 'all'");
                String plain = answer(lakehouse, sql);
                String expected = answer(duckDb, sql);
                // DuckDB refuses some shapes of correlation.
                if (!expected.startsWith("[")) {
                    assertThat(plain).as(sql).startsWith("[");
                } else if (expected.equals(plain)) {
                    judged++;
                } else {
                    differences.add(sql + "\n  DuckDB: " + expected + "\n  without passes: " + plain);
                }
                for (String disabled : List.of("", PASSES.get(i % PASSES.size()).label())) {
                    ours.execute("SET disabled_optimizer_passes = '" + disabled + "'");
                    String optimized = answer(lakehouse, sql);
                    if (!optimized.equals(plain)) {
                        differences.add(
                                sql + "\n  without passes: " + plain + "\n  without '" + disabled + "': " + optimized);
                    }
                }
            }
        }
        assertThat(differences).isEmpty();
        assertThat(judged).isGreaterThan(QUERIES_PER_SEED / 2);
    }

    private static Connection openDuckDb() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("threads", "1");
        return DriverManager.getConnection("jdbc:duckdb:", properties);
    }

    /** The sorted rows in brackets, or the error. */
    private static String answer(Connection connection, String sql) {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                rows.add(result.getString(1) + " " + result.getString(2));
            }
        } catch (SQLException e) {
            return "error: " + e.getMessage();
        }
        Collections.sort(rows);
        return rows.toString();
    }
}
