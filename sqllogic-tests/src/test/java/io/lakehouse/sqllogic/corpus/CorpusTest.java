package io.lakehouse.sqllogic.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.sqllogic.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reads tables that other systems wrote, and compares with the rows that their reference implementations read. With
 * {@code -Dcorpus=TEXT}, only the cases whose format and name, such as {@code iceberg/uuid}, contain the text.
 */
class CorpusTest {
    @TempDir
    Path scratch;

    @TestFactory
    List<DynamicTest> iceberg() throws IOException {
        return cases("iceberg", folder -> "\"table\"");
    }

    @TestFactory
    List<DynamicTest> hudi() throws IOException {
        return cases("hudi", folder -> "\"table\"");
    }

    @TestFactory
    List<DynamicTest> delta() throws IOException {
        return cases("delta", folder -> "\"table\"");
    }

    @TestFactory
    List<DynamicTest> parquet() throws IOException {
        return cases("parquet", folder -> "read_parquet('" + folder.resolve("table/data.parquet") + "')");
    }

    /** Each case's folder serves as a warehouse, whose one table is named {@code table}. */
    private List<DynamicTest> cases(String format, Function<Path, String> reference) throws IOException {

        List<DynamicTest> tests = new ArrayList<>();
        for (Path folder : Corpus.unpack(format, scratch)) {
            String name = format + "/" + folder.getFileName();
            tests.add(DynamicTest.dynamicTest(name, () -> check(folder, reference.apply(folder))));
        }
        return tests;
    }

    private static void check(Path folder, String table) throws IOException, SQLException {
        JsonNode checks = Corpus.checks(folder);
        List<Path> filesBefore = TestFiles.find(folder, "");
        assertThat(checks).isNotEmpty();
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:" + folder + "?timezone=UTC");
                Statement statement = connection.createStatement()) {
            for (JsonNode check : checks) {
                String sql = check.required("sql").asText().replace("{table}", table);
                try (ResultSet result = statement.executeQuery(sql)) {
                    CorpusRows rows = new CorpusRows(result.getMetaData());
                    assertThat(rows.actual(result)).as(sql).isEqualTo(rows.expected(check.required("rows")));
                }
            }
        }
        assertThat(TestFiles.find(folder, "")).as("reading writes nothing").isEqualTo(filesBefore);
    }
}
