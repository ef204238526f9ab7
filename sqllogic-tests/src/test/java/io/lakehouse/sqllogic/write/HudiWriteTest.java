package io.lakehouse.sqllogic.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Keyed tables of both types against a simple model, against each other's writers, and after a writer's death. */
@ParameterizedClass
@ValueSource(strings = {"cow", "mor"})
class HudiWriteTest {
    private static final String ROWS = "SELECT id, ts, v FROM t";

    private final String type;

    @TempDir
    Path directory;

    private Client client;

    HudiWriteTest(String type) {
        this.type = type;
    }

    @BeforeEach
    void createTable() throws SQLException {
        client = connect("warehouse");
        client.execute("CREATE TABLE t (id INT, ts INT, v INT, pt INT) USING hudi PARTITIONED BY (pt)"
                + " TBLPROPERTIES ('primaryKey' = 'id', 'preCombineField' = 'ts', 'type' = '" + type + "')");
    }

    @AfterEach
    void close() throws SQLException {
        client.close();
    }

    private record Row(int ts, int v) {}

    @Test
    void everyVersionMatchesTheModel() throws SQLException, IOException {
        Random random = new Random(7);
        Map<Integer, Row> model = new TreeMap<>();
        Map<Long, List<String>> versions = new TreeMap<>();
        client.execute("INSERT INTO t VALUES (0, 0, 0, 0)");
        model.put(0, new Row(0, 0));
        for (int round = 0; round < 40; round++) {
            Map<Integer, Row> before = new TreeMap<>(model);
            client.execute("BEGIN");
            for (int statement = random.nextInt(3); statement >= 0; statement--) {
                client.execute(randomChange(random, model));
                assertThat(client.rows(ROWS + " ORDER BY id")).isEqualTo(text(model));
            }
            boolean commits = random.nextInt(5) > 0;
            client.execute(commits ? "COMMIT" : "ROLLBACK");
            model = commits ? model : before;
            if (random.nextInt(10) == 0) {
                client.execute("OPTIMIZE t");
            }
            versions.put(client.number("SELECT max(version) FROM \"t$history\""), text(model));
        }
        for (Map.Entry<Long, List<String>> version : versions.entrySet()) {
            assertThat(client.rows(ROWS + " FOR VERSION AS OF " + version.getKey() + " ORDER BY id"))
                    .isEqualTo(version.getValue());
        }

        client.execute("VACUUM t RETAIN 0 HOURS");
        assertThat(client.rows(ROWS + " ORDER BY id")).isEqualTo(text(model));
        assertThat(dataFiles("warehouse"))
                .containsExactlyInAnyOrderElementsOf(client.rows("SELECT file_path FROM \"t$files\""));
        assertThatThrownBy(() -> client.rows(ROWS + " FOR VERSION AS OF "
                        + versions.keySet().iterator().next()))
                .hasMessageContaining("on its active timeline");
    }

    private static String randomChange(Random random, Map<Integer, Row> model) {
        int low = random.nextInt(12);
        int ts = random.nextInt(5);
        int v = random.nextInt(1000);
        String range = " WHERE id BETWEEN " + low + " AND " + (low + 2);
        List<Integer> ids = List.of(low, low + 1, low + 2);
        int kind = random.nextInt(20);
        if (kind < 4) {
            ids.forEach(model::remove);
            return "DELETE FROM t" + range;
        }
        if (kind < 9) {
            ids.forEach(id -> model.computeIfPresent(id, (key, row) -> new Row(ts, row.v() + 1)));
            return "UPDATE t SET ts = " + ts + ", v = v + 1" + range;
        }
        if (kind == 9) {
            model.clear();
        }
        ids.forEach(id -> model.merge(id, new Row(ts, v), (old, added) -> added.ts() >= old.ts() ? added : old));
        return (kind == 9 ? "INSERT OVERWRITE t VALUES " : "INSERT INTO t VALUES ")
                + ids.stream()
                        .map(id -> "(%d, %d, %d, %d)".formatted(id, ts, v, id % 2))
                        .collect(Collectors.joining(", "));
    }

    private static List<String> text(Map<Integer, Row> model) {
        return model.entrySet().stream()
                .map(row -> row.getKey() + " " + row.getValue().ts() + " "
                        + row.getValue().v())
                .toList();
    }

    @Test
    void twoWritersOfOneNewKeyLeaveOneRow() throws SQLException, IOException {
        try (Client rival = connect("warehouse")) {
            client.execute("BEGIN");
            client.execute("INSERT INTO t VALUES (1, 1, 1, 0)");
            rival.execute("INSERT INTO t VALUES (1, 2, 2, 0)");

            assertThatThrownBy(() -> client.execute("COMMIT")).hasMessageContaining("has changed");
            assertThat(rival.rows(ROWS)).containsExactly("1 2 2");
            assertThat(dataFiles("warehouse")).hasSize(1);
        }
    }

    @Test
    void racingMergesLoseNoIncrementAndDoubleNoKey() throws SQLException, InterruptedException, ExecutionException {
        Callable<Void> writer = () -> {
            try (Client racer = connect("warehouse")) {
                for (int id = 0; id < 5; id++) {
                    racer.execute(
                            "MERGE INTO t USING (VALUES (" + id + ")) s (id) ON t.id = s.id"
                                    + " WHEN MATCHED THEN UPDATE SET v = v + 1 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0, 1, 0)");
                }
            }
            return null;
        };
        RacingWriters.runTogether(List.of(writer, writer, writer));

        assertThat(client.rows("SELECT id, v FROM t ORDER BY id")).containsExactly("0 3", "1 3", "2 3", "3 3", "4 3");
    }

    @Test
    void writersOfDifferentNewKeysBothCommit() throws SQLException {
        try (Client rival = connect("warehouse")) {
            client.execute("BEGIN");
            client.execute("INSERT INTO t VALUES (1, 1, 1, 0), (3, 1, 1, 0)");
            rival.execute("INSERT INTO t VALUES (2, 2, 2, 0)");
            client.execute("COMMIT");
            assertThat(rival.rows(ROWS)).containsExactlyInAnyOrder("1 1 1", "2 2 2", "3 1 1");
        }
    }

    @Test
    void aTimeExcludesAnInstantThatHadBegunButNotCompleted() throws SQLException {
        try (Client rival = connect("warehouse")) {
            client.execute("BEGIN");
            client.execute("INSERT INTO t VALUES (1, 1, 1, 1)");
            rival.execute("INSERT INTO t VALUES (2, 2, 2, 0)");
            String time = rival.rows("SELECT committed_at FROM \"t$history\"").get(0);
            client.execute("COMMIT");
            assertThat(rival.rows(ROWS + " FOR TIMESTAMP AS OF '" + time + "'")).containsExactly("2 2 2");
        }
    }

    @Test
    void aTransactionReadsOnWhileItsCommitsAreArchived() throws SQLException {
        client.execute("INSERT INTO t VALUES (1, 1, 1, 0)");
        client.execute("INSERT INTO t VALUES (2, 2, 2, 1)");
        try (Client reader = connect("warehouse")) {
            reader.execute("BEGIN");
            assertThat(reader.rows("SELECT count(*) FROM \"t$properties\" WHERE key = 'hoodie.table.name'"))
                    .containsExactly("1");
            client.execute("VACUUM t RETAIN 0 HOURS");
            assertThat(reader.rows(ROWS)).containsExactlyInAnyOrder("1 1 1", "2 2 2");
        }
        assertThat(client.rows("SELECT operation, is_archived FROM \"t$history\" ORDER BY version"))
                .containsExactly("upsert true", "upsert false");
    }

    /** The first insert has every key twice, and the larger ordering value comes first. */
    @Test
    void statementsAndMergesLargerThanTheMemoryLimitWorkInPieces() throws SQLException {
        try (Client small = new Client("jdbc:lakehouse:" + directory.resolve("warehouse") + "?memory_limit=1MB")) {
            small.execute("INSERT INTO t SELECT i % 30000, 1 - i / 30000, i, 0 FROM generate_series(0, 59999) g(i)");
            small.execute("UPDATE t SET v = v + 1 WHERE id >= 1000");
            small.execute("DELETE FROM t WHERE id % 2 = 0");

            assertThat(small.rows("SELECT count(*), count(DISTINCT id), min(ts), sum(v - id) FROM t"))
                    .containsExactly("15000 15000 1 14500");
        }
    }

    @Test
    void writersOfDifferentPartitionsBothCommit() throws SQLException {
        try (Client rival = connect("warehouse")) {
            client.execute("BEGIN");
            client.execute("INSERT INTO t VALUES (1, 1, 1, 1)");
            rival.execute("INSERT INTO t VALUES (2, 2, 2, 0)");
            client.execute("COMMIT");

            assertThat(rival.rows(ROWS)).containsExactlyInAnyOrder("1 1 1", "2 2 2");
        }
    }

    @Test
    void aTransactionFailsIfWhatItReadHasChanged() throws SQLException {
        try (Client rival = connect("warehouse")) {
            client.execute("BEGIN");
            client.execute("INSERT INTO t SELECT 1, 1, count(*), 1 FROM t WHERE pt = 0");
            rival.execute("INSERT INTO t VALUES (2, 2, 2, 0)");

            assertThatThrownBy(() -> client.execute("COMMIT")).hasMessageContaining("has changed");
        }
    }

    /** A copy made in the middle of a transaction has all its files, and nobody who holds their lock. */
    @Test
    void theNextWriterRollsBackADeadOne() throws SQLException, IOException {
        client.execute("INSERT INTO t VALUES (1, 1, 1, 0)");
        client.execute("BEGIN");
        client.execute("INSERT INTO t VALUES (1, 2, 2, 0), (2, 2, 2, 1)");
        for (Path file : filesUnder(directory.resolve("warehouse"))) {
            Path copy = directory
                    .resolve("copy")
                    .resolve(directory.resolve("warehouse").relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
        try (Client survivor = connect("copy")) {
            assertThat(survivor.rows(ROWS)).containsExactly("1 1 1");
            assertThat(dataFiles("copy")).hasSize(3);

            survivor.execute("INSERT INTO t VALUES (3, 3, 3, 3)");

            assertThat(survivor.rows(ROWS)).containsExactlyInAnyOrder("1 1 1", "3 3 3");
            assertThat(dataFiles("copy")).hasSize(2);
            assertThat(filesUnder(directory.resolve("copy/main/t/.hoodie/timeline")))
                    .as("three files for each commit")
                    .hasSize(6);
        }
    }

    @Test
    void anInstantThatAnotherEngineRolledBackIsNotCompleted() throws SQLException, IOException {
        client.execute("BEGIN");
        client.execute("INSERT INTO t VALUES (1, 1, 1, 0)");
        for (Path file : filesUnder(hoodie("timeline"))) {
            Files.delete(file);
        }

        assertThatThrownBy(() -> client.execute("COMMIT")).hasMessageContaining("rolled back");
        assertThat(dataFiles("warehouse")).isEmpty();
    }

    @Test
    void theMetadataTableIsDroppedUnlessItHoldsAChosenIndex() throws SQLException, IOException {
        Files.createDirectories(hoodie("metadata/files"));
        Files.writeString(
                hoodie("hoodie.properties"),
                "hoodie.table.metadata.partitions=files,column_stats\n",
                StandardOpenOption.APPEND);
        client.execute("INSERT INTO t VALUES (1, 1, 1, 0)");
        assertThat(hoodie("metadata")).doesNotExist();
        assertThat(hoodie("hoodie.properties")).content().doesNotContain("column_stats");

        client.execute("BEGIN");
        client.execute("DELETE FROM t");
        Files.writeString(
                hoodie("hoodie.properties"),
                "hoodie.table.metadata.partitions=files,record_index\n",
                StandardOpenOption.APPEND);
        assertThatThrownBy(() -> client.execute("COMMIT")).hasMessageContainingAll("record_index", "hudi.drop-indexes");
        assertThat(client.rows(ROWS)).containsExactly("1 1 1");

        try (Client willing =
                new Client("jdbc:lakehouse:" + directory.resolve("warehouse") + "?hudi.drop-indexes=true")) {
            assertThat(willing.execute("DELETE FROM t")).isOne();
        }
        assertThat(hoodie("hoodie.properties")).content().doesNotContain("record_index");
    }

    @Test
    void aPendingCompactionStopsWrites() throws IOException {
        Files.createFile(hoodie("timeline/20200101000000000.compaction.requested"));

        assertThatThrownBy(() -> client.execute("INSERT INTO t VALUES (1, 1, 1, 0)"))
                .hasMessageContaining("pending compaction");
    }

    @Test
    void otherVersionsAreNotWritten() throws IOException {
        Files.writeString(hoodie("hoodie.properties"), "hoodie.table.version=6\n", StandardOpenOption.APPEND);

        assertThatThrownBy(() -> client.execute("INSERT INTO t VALUES (1, 1, 1, 0)"))
                .hasMessageContaining("version 6");
    }

    @Test
    void theRecordKeyIsThePrimaryKey() throws SQLException {
        try (ResultSet key = client.connection().getMetaData().getPrimaryKeys(null, "main", "t")) {
            assertThat(key.next()).isTrue();
            assertThat(key.getString("COLUMN_NAME")).isEqualTo("id");
        }
    }

    private Client connect(String warehouse) throws SQLException {
        return new Client("jdbc:lakehouse:" + directory.resolve(warehouse) + "?vacuum_retention_check=false");
    }

    private Path hoodie(String path) {
        return directory.resolve("warehouse/main/t/.hoodie/" + path);
    }

    private List<String> dataFiles(String warehouse) throws IOException {
        return filesUnder(directory.resolve(warehouse)).stream()
                .map(Path::toString)
                .filter(file -> !file.contains("/.hoodie"))
                .toList();
    }

    private static List<Path> filesUnder(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
