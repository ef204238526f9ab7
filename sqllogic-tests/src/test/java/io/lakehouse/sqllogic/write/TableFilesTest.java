package io.lakehouse.sqllogic.write;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TableVariant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files of an Iceberg table a statement needs, and what a user sees when one is missing or damaged. */
class TableFilesTest {
    private static final String FILE_NOT_FOUND = "58P01";
    private static final String CORRUPT_DATA = "XX001";

    @TempDir
    Path scratch;

    private Path warehouse;
    private Client client;

    /** Three partitions, each with two commits of a hundred ids. */
    @BeforeEach
    void createTable() throws SQLException {
        warehouse = scratch.resolve("warehouse");
        client = connect(warehouse);
        client.execute("CREATE TABLE t (id BIGINT NOT NULL, pt INT, n INT) PARTITIONED BY (pt)");
        for (int commit = 0; commit < 6; commit++) {
            client.execute("INSERT INTO t SELECT id, %d, id * 2 FROM generate_series(%d, %d) g(id)"
                    .formatted(commit / 2, commit * 100, commit * 100 + 99));
        }
    }

    @AfterEach
    void disconnect() throws SQLException {
        client.close();
    }

    @Test
    void onePartitionAndOneIdNeedNoOtherManifestOrDataFile() throws SQLException, IOException {
        List<String> otherManifests = client.rows("""
                SELECT path FROM "t$manifests" WHERE added_snapshot_id NOT IN
                  (SELECT snapshot_id FROM "t$snapshots" WHERE sequence_number IN (3, 4))""");
        List<String> otherData = client.rows("SELECT DISTINCT _file FROM t WHERE id NOT BETWEEN 300 AND 399");
        assertThat(otherManifests).hasSize(4);
        assertThat(otherData).hasSize(5);
        Path moved = moveWarehouse();
        for (String file :
                Stream.concat(otherManifests.stream(), otherData.stream()).toList()) {
            Files.delete(inWarehouse(moved, file));
        }

        assertThat(client.rows("SELECT n FROM t WHERE pt = 1 AND id = 321")).containsExactly("642");
        try (PreparedStatement query =
                client.connection().prepareStatement("SELECT n FROM t WHERE pt = ? AND id = ?")) {
            for (long id : List.of(300L, 399L)) {
                query.setInt(1, 1);
                query.setLong(2, id);
                try (ResultSet result = query.executeQuery()) {
                    assertThat(result.next()).isTrue();
                    assertThat(result.getLong(1)).isEqualTo(id * 2);
                    assertThat(result.next()).isFalse();
                }
            }
        }
        assertFailsNaming("SELECT * FROM t", FILE_NOT_FOUND, otherManifests);
        assertFailsNaming("SELECT * FROM t WHERE pt = 1", FILE_NOT_FOUND, otherData);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT file_path FROM \"t$files\" WHERE content = 0",
                "SELECT file_path FROM \"t$files\" WHERE content = 1",
                "SELECT path FROM \"t$manifests\"",
                "SELECT manifest_list FROM \"t$snapshots\" ORDER BY sequence_number DESC"
            })
    void aFileThatIsCutShortOrMissingIsNamed(String filesOfOneKind) throws SQLException, IOException {
        client.execute("DELETE FROM t WHERE id = 7");
        String file = client.rows(filesOfOneKind).get(0);
        Path damaged = inWarehouse(moveWarehouse(), file);
        byte[] content = Files.readAllBytes(damaged);

        for (int length : List.of(0, 10)) {
            Files.write(damaged, Arrays.copyOf(content, length));
            assertFailsNaming("SELECT * FROM t", CORRUPT_DATA, List.of(file));
        }
        Files.delete(damaged);
        assertFailsNaming("SELECT * FROM t", FILE_NOT_FOUND, List.of(file));

        Files.write(damaged, content);
        assertThat(client.rows("SELECT * FROM t")).hasSize(599);
    }

    @Test
    void aChangedByteInAPageIsNoticed() throws SQLException, IOException {
        Path file = Path.of(client.rows("SELECT _file FROM t WHERE id = 0").get(0));
        byte[] content = Files.readAllBytes(file);
        int withinFirstPage = 60;
        content[withinFirstPage] ^= 1;
        Files.write(file, content);
        assertFailsNaming("SELECT * FROM t", CORRUPT_DATA, List.of(file.toString()));
    }

    @Test
    void damagedMetadataIsNamedAndAnOlderVersionIsNotReadInstead() throws IOException {
        Path newest = warehouse.resolve("main/t/metadata/v7.metadata.json");
        Files.writeString(newest, Files.readString(newest).substring(0, 100));
        assertFailsNaming("SELECT * FROM t", CORRUPT_DATA, List.of(newest.toString()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t SELECT nullif(id, 20000), id % 5, 0 FROM generate_series(1, 20000) g(id)",
                "INSERT OVERWRITE t SELECT id, id % 5, 1 / (20000 - id) FROM generate_series(1, 20000) g(id)",
                "UPDATE t SET n = CASE WHEN id = 599 THEN 3000000000 ELSE 0 END",
                "DELETE FROM t WHERE 1 / (599 - id) = 0",
                "MERGE INTO t USING (VALUES (1), (9000), (1)) s(id) ON t.id = s.id"
                        + " WHEN MATCHED THEN UPDATE SET n = 0 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 9, 0)",
                "CREATE OR REPLACE TABLE t AS SELECT 1 / (20000 - id) AS x FROM generate_series(1, 20000) g(id)",
                "CREATE TABLE u AS SELECT 1 / (20000 - id) AS x FROM generate_series(1, 20000) g(id)"
            })
    void aFailedWriteLeavesTheTableAndItsFilesAsTheyWere(String write) throws SQLException, IOException {
        List<String> rows = client.rows("SELECT * FROM t ORDER BY id");
        Map<Path, Long> files = fileSizes();

        assertThatThrownBy(() -> client.execute(write))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).matches("2[123]..."));

        assertThat(client.rows("SELECT * FROM t ORDER BY id")).isEqualTo(rows);
        assertThat(fileSizes()).isEqualTo(files);
        assertThat(client.rows("SHOW SCHEMAS")).containsExactly("information_schema", "main");
    }

    @Test
    void smallInsertsLeaveALargeManifestAloneAndKeepTheOthersFew() throws SQLException {
        client.execute("CREATE TABLE wide PARTITIONED BY (id) AS SELECT * FROM generate_series(1, 100) g(id)");
        String manifests = "SELECT path FROM \"wide$manifests\"";
        String large = client.rows(manifests).get(0);
        for (int insert = 0; insert < 35; insert++) {
            client.execute("INSERT INTO wide VALUES (0)");
        }
        assertThat(client.rows(manifests)).contains(large).hasSizeLessThanOrEqualTo(16);
        assertThat(client.number("SELECT count(*) FROM wide")).isEqualTo(135);
    }

    @Test
    void aTableThatWasWrittenThroughALinkOutlivesTheLink() throws SQLException, IOException {
        Path link = Files.createSymbolicLink(scratch.resolve("link"), warehouse);
        try (Client linked = connect(link)) {
            linked.execute("UPDATE t SET n = -1 WHERE id = 7");
        }
        Files.delete(link);
        client.execute("SET vacuum_retention_check = false");
        client.execute("VACUUM t RETAIN 0 HOURS");
        assertThat(client.rows("SELECT count(*), min(n) FROM t")).containsExactly("600 -1");
    }

    /** Parsed manifests and deletes are cached by location, so only in a new place must each be read from the disk. */
    private Path moveWarehouse() throws IOException, SQLException {
        client.close();
        Path moved = Files.move(warehouse, scratch.resolve("moved"));
        client = connect(moved);
        return moved;
    }

    private Path inWarehouse(Path moved, String file) {
        return moved.resolve(warehouse.relativize(Path.of(file)));
    }

    private static Client connect(Path warehouse) throws SQLException {
        return new Client(Client.url(TableVariant.ICEBERG_DELETION_VECTORS, warehouse));
    }

    private Map<Path, Long> fileSizes() throws IOException {
        try (Stream<Path> paths = Files.walk(warehouse)) {
            return paths.filter(Files::isRegularFile)
                    .collect(toMap(path -> path, path -> path.toFile().length()));
        }
    }

    private void assertFailsNaming(String query, String sqlState, List<String> candidates) {
        assertThatThrownBy(() -> client.rows(query)).isInstanceOfSatisfying(SQLException.class, failure -> {
            assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(sqlState);
            assertThat(failure.getMessage())
                    .containsAnyOf(candidates.stream()
                            .map(file -> Path.of(file).getFileName().toString())
                            .toArray(String[]::new));
        });
    }
}
