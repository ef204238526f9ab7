package io.lakehouse.interop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In a heap of 256 MB, large values and long expressions fit, and what cannot fit is refused before it is tried. */
class SmallHeapInteropTest {
    @TempDir
    Path warehouse;

    @Test
    void theHeapNeverRunsOut() throws IOException, InterruptedException {
        ChildJvm.run(ChildJvm.command(ChildJvm.QUICK_START, SmallHeapInteropTest.class, warehouse));
    }

    public static void main(String[] arguments) throws SQLException, IOException {
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:" + arguments[0]);
                Statement statement = connection.createStatement()) {
            String strings = "SELECT repeat('x', 5000) || i AS s FROM generate_series(1, 100000) g(i)";
            assertThat(number(statement, "SELECT count(DISTINCT s) FROM (" + strings + ")"))
                    .isEqualTo(100_000);
            statement.execute("CREATE TABLE t AS " + strings);
            assertThat(number(statement, "SELECT count(DISTINCT s) FROM t")).isEqualTo(100_000);

            String sum = "SELECT max(i" + " + i".repeat(8999) + ") FROM generate_series(1, 8192) g(i)";
            assertThat(number(statement, sum)).isEqualTo(9000L * 8192);

            assertRefused(statement, "SELECT 1 IN (" + "1, ".repeat(1_000_000) + "1)", "words, values and signs");
            String twice = "SELECT [x, x] AS x FROM (".repeat(40) + "SELECT i AS x FROM generate_series(1, 2) g(i)"
                    + ")".repeat(40);
            assertRefused(statement, "SELECT length(to_json(x)) FROM (" + twice + ")", "would be larger");
            assertRefused(statement, "SELECT length(to_json(repeat(chr(1), 20000000)))", "eighth of the heap");
            assertRefused(
                    statement, "SELECT length(normalize(repeat(chr(65018), 5000000), 'NFKD'))", "would be larger");
            assertRefused(statement, "SELECT cardinality(split_to_map(repeat('a=b,', 5000000), ',', '='))", "elements");
            assertThat(number(statement, "SELECT json_array_length('[' || repeat('{},', 5000000) || '1]')"))
                    .isEqualTo(5_000_001);

            writeBomb(Path.of(arguments[0], "main/bomb/metadata/v1.gz.metadata.json"));
            assertRefused(statement, "SELECT * FROM bomb", "v1.gz.metadata.json");
        }
    }

    private static void writeBomb(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        try (OutputStream output = new GZIPOutputStream(Files.newOutputStream(file))) {
            byte[] megabyte = new byte[1 << 20];
            for (int i = 0; i < 100; i++) {
                output.write(megabyte);
            }
        }
    }

    private static void assertRefused(Statement statement, String sql, String partOfMessage) {
        assertThatThrownBy(() -> number(statement, sql))
                .hasMessageContaining(partOfMessage)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo("54000"));
    }

    private static long number(Statement statement, String query) throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            assertThat(rows.next()).isTrue();
            return rows.getLong(1);
        }
    }
}
