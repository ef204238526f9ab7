package io.lakehouse.sqllogic.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Clones the tables that other systems wrote, converts their Parquet files, and replays their change feeds. Tries every
 * tenth case and those with equality deletes, and with {@code -Dcorpus=TEXT} all that {@link CorpusTest} would.
 */
class CorpusAsSourceTest {
    private static final int STRIDE = System.getProperty("corpus") == null ? 10 : 1;
    private static final int MAX_VERSIONS = 25;
    private static final Pattern OTHER_THAN_PRESENT_COLUMNS =
            Pattern.compile("(?i)AS OF|\\b_(row_|last_updated|hoodie|file\\b|pos\\b)");

    @TempDir
    Path scratch;

    @TestFactory
    List<DynamicTest> tables() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String format : List.of("iceberg", "delta", "hudi")) {
            for (Path folder : chosen(format)) {
                String name = format + "/" + folder.getFileName();
                tests.add(DynamicTest.dynamicTest(name + " feed", () -> replay(folder)));
                for (String target : List.of("iceberg", "delta")) {
                    String sql = "CREATE TABLE as_" + target + " SHALLOW CLONE \"table\" USING " + target;
                    tests.add(DynamicTest.dynamicTest(
                            name + " as " + target,
                            () -> adopt(folder, sql, "\"table\"", target, !target.equals(format))));
                }
            }
        }
        return tests;
    }

    @TestFactory
    List<DynamicTest> parquetFiles() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path folder : chosen("parquet")) {
            for (String target : List.of("iceberg", "delta")) {
                Path copy = Files.createDirectory(folder.resolve("as_" + target));
                Files.copy(folder.resolve("table/data.parquet"), copy.resolve("data.parquet"));
                String sql = "CONVERT TO " + target + " '" + copy + "'";
                tests.add(DynamicTest.dynamicTest(
                        "parquet/" + folder.getFileName() + " as " + target,
                        () -> adopt(folder, sql, "read_parquet('" + copy + "')", target, true)));
            }
        }
        return tests;
    }

    private List<Path> chosen(String format) throws IOException {
        List<Path> all = Corpus.unpack(format, Files.createDirectory(scratch.resolve(format)));
        return IntStream.range(0, all.size())
                .filter(index -> index % STRIDE == 0
                        || all.get(index).getFileName().toString().contains("equality"))
                .mapToObj(all::get)
                .toList();
    }

    private static Connection connect(Path folder) throws SQLException {
        return DriverManager.getConnection("jdbc:lakehouse:" + folder + "?timezone=UTC");
    }

    /** Another format may be unable to express the table, and must then name a way out, which is taken. */
    private static void adopt(Path folder, String sql, String source, String format, boolean mayRefuse)
            throws IOException, SQLException {
        String table = "as_" + format;
        try (Connection connection = connect(folder);
                Statement statement = connection.createStatement()) {
            try {
                statement.execute(sql);
            } catch (SQLFeatureNotSupportedException e) {
                assertThat(mayRefuse).as(e.getMessage()).isTrue();
                assumeFalse(e.getMessage().contains("if it casts"), e.getMessage());
                if (e.getMessage().contains("Run OPTIMIZE")) {
                    statement.execute("OPTIMIZE " + source);
                    statement.execute(sql);
                } else {
                    assertThat(e.getMessage()).endsWith("copies the rows instead");
                    table = "copy_as_" + format;
                    statement.execute("CREATE TABLE " + table + " USING " + format + " AS SELECT * FROM " + source);
                }
            }
            for (JsonNode check : Corpus.checks(folder)) {
                String query = check.required("sql").asText().replace("{table}", table);
                if (!OTHER_THAN_PRESENT_COLUMNS.matcher(query).find()) {
                    try (ResultSet result = statement.executeQuery(query)) {
                        CorpusRows rows = new CorpusRows(result.getMetaData());
                        assertThat(rows.actual(result)).as(query).isEqualTo(rows.expected(check.required("rows")));
                    }
                }
            }
        }
    }

    /**
     * The changes of each version must lead from the one before to it, wherever both can be read with equal columns.
     */
    private static void replay(Path folder) throws SQLException {
        try (Connection connection = connect(folder);
                Statement statement = connection.createStatement()) {
            List<String> versions = new ArrayList<>();
            try (ResultSet history =
                    statement.executeQuery("SELECT version FROM \"table$history\" ORDER BY committed_at, version")) {
                while (history.next()) {
                    versions.add(history.getString(1));
                }
            }
            Optional<Rows> before = Optional.empty();
            for (int i = Math.max(0, versions.size() - MAX_VERSIONS); i < versions.size(); i++) {
                String version = versions.get(i);
                Optional<Rows> after = Rows.unlessExpired(statement, "\"table\" FOR VERSION AS OF " + version);
                Optional<Rows> changes =
                        Rows.unlessExpired(statement, "table_changes('table', " + version + ", " + version + ")");
                if (before.isPresent() && after.isPresent() && versions.indexOf(version) == i) {
                    assertThat(changes).as("the changes of %s", version).isPresent();
                    if (before.get().columns().equals(after.get().columns())) {
                        assertThat(before.get().apply(changes.get()))
                                .as("version %s", version)
                                .isEqualTo(after.get().counts());
                    }
                }
                before = after;
            }
        }
    }

    private record Rows(List<String> columns, List<List<String>> rows) {
        static Optional<Rows> unlessExpired(Statement statement, String relation) throws SQLException {
            try (ResultSet result = statement.executeQuery("SELECT * FROM " + relation)) {
                List<String> columns = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    columns.add(result.getMetaData().getColumnName(column) + " "
                            + result.getMetaData().getColumnTypeName(column));
                }
                return Optional.of(new Rows(columns, new CorpusRows(result.getMetaData()).actual(result)));
            } catch (SQLException e) {
                if (!e.getMessage().matches("(?is).*(expired|cleaned|not exist|no such file|active timeline).*")) {
                    throw e;
                }
                return Optional.empty();
            }
        }

        Map<List<String>, Integer> counts() {
            Map<List<String>, Integer> counts = new HashMap<>();
            rows.forEach(row -> counts.merge(row, 1, Integer::sum));
            return counts;
        }

        Map<List<String>, Integer> apply(Rows changes) {
            Map<List<String>, Integer> counts = counts();
            for (List<String> change : changes.rows()) {
                boolean enters = Set.of("insert", "update_postimage").contains(change.get(columns.size()));
                counts.merge(change.subList(0, columns.size()), enters ? 1 : -1, Integer::sum);
            }
            counts.values().removeIf(count -> count == 0);
            return counts;
        }
    }
}
