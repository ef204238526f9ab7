package io.lakehouse.sqllogic.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens the warehouse that each release wrote, asks what that release was asked, and writes to every table. */
class StoredWarehouseTest {
    private static final String SUFFIX = ".tar.gz";

    @TempDir
    Path directory;

    @BeforeAll
    static void writeANewOneIfAsked() throws IOException, SQLException {
        String release = System.getProperty("lakehouse.fixture.write");
        if (release != null) {
            FixtureWriter.write(FixtureWriter.FOLDER.resolve(release + SUFFIX));
        }
    }

    static List<Path> archives() throws IOException {
        return TestFiles.find(FixtureWriter.FOLDER, SUFFIX);
    }

    @ParameterizedTest
    @MethodSource("archives")
    void itOpensWholeAndTakesWrites(Path archive) throws IOException, SQLException {
        TestFiles.unpack(archive, directory);
        Answers answers = Answers.read(directory.resolve(Answers.FILE));
        try (Database database = Database.open(directory.resolve(FixtureWriter.WAREHOUSE))) {
            database.undropAll();
            check(answers, database);
            for (String table : database.tables()) {
                database.execute("ALTER TABLE " + table + " RELOCATE");
            }
            check(answers, database);
            for (String table : database.tables()) {
                write(table, database);
            }
        }
    }

    private static void check(Answers answers, Database database) throws SQLException {
        assertThat(answers.byQuery()).isNotEmpty();
        for (Map.Entry<String, List<String>> answer : answers.byQuery().entrySet()) {
            assertThat(database.lines(answer.getKey())).as(answer.getKey()).isEqualTo(answer.getValue());
        }
    }

    /** The new row is deleted again, as is one of the old. The other old rows must stay as they are. */
    private static void write(String table, Database database) throws SQLException {
        List<String> expected = new ArrayList<>(database.lines("SELECT * FROM " + table));
        assertThat(expected.removeIf(row -> row.startsWith("1\t"))).isTrue();
        database.execute("INSERT INTO " + table + " (id, region) VALUES (100, 'north')");
        assertThat(database.lines("SELECT region FROM " + table + " WHERE id = 100"))
                .containsExactly("north");
        database.execute("DELETE FROM " + table + " WHERE id IN (1, 100)");
        assertThat(database.lines("SELECT * FROM " + table)).as(table).isEqualTo(expected);
        database.execute("OPTIMIZE " + table + "; VACUUM " + table + " RETAIN 0 HOURS");
        assertThat(database.lines("SELECT * FROM " + table)).as(table).isEqualTo(expected);
    }
}
