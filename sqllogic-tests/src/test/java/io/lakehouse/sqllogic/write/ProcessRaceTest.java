package io.lakehouse.sqllogic.write;

import static io.lakehouse.sqllogic.write.RacingWriters.COMMITS_PER_WRITER;
import static io.lakehouse.sqllogic.write.RacingWriters.COUNTER_ID;
import static io.lakehouse.sqllogic.write.RacingWriters.COUNTER_INTERVAL;
import static io.lakehouse.sqllogic.write.RacingWriters.WRITERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.TableVariant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Eight writers in four processes make 400 commits to one table: none may be lost, and none doubled. */
class ProcessRaceTest {
    private static final int PROCESSES = 4;
    private static final int COMMITS = PROCESSES * WRITERS * COMMITS_PER_WRITER;

    @TempDir
    Path directory;

    /** One variant of each format: how a commit is published does not depend on how rows are deleted. */
    @ParameterizedTest
    @EnumSource(names = {"ICEBERG_DELETION_VECTORS", "HUDI_COPY_ON_WRITE", "HUDI_MERGE_ON_READ"})
    void noCommitIsLostOrDoubled(TableVariant variant) throws SQLException, IOException, InterruptedException {
        String url = Client.url(variant, directory.resolve("warehouse"));
        try (Client client = new Client(url)) {
            client.execute("CREATE TABLE t (id BIGINT NOT NULL, n BIGINT)"
                    + (variant.format().equals("hudi") ? " TBLPROPERTIES ('primaryKey' = 'id')" : ""));
            client.execute("INSERT INTO t VALUES (" + COUNTER_ID + ", 0)");
            long versionsBefore = client.number("SELECT count(*) FROM \"t$history\"");

            race(url);

            List<String> inserted = IntStream.range(0, COMMITS)
                    .filter(id -> id % COUNTER_INTERVAL != 0)
                    .mapToObj(id -> id + " " + id / COMMITS_PER_WRITER)
                    .toList();
            assertThat(client.rows("SELECT id, n FROM t WHERE id >= 0 ORDER BY id"))
                    .isEqualTo(inserted);
            assertThat(client.rows("SELECT n FROM t WHERE id = " + COUNTER_ID))
                    .containsExactly(String.valueOf(COMMITS / COUNTER_INTERVAL));
            assertThat(client.number("SELECT count(DISTINCT committed_at) FROM \"t$history\""))
                    .isEqualTo(versionsBefore + COMMITS);
        }
    }

    private void race(String url) throws IOException, InterruptedException {
        List<Process> processes = new ArrayList<>();
        try {
            for (int number = 0; number < PROCESSES; number++) {
                processes.add(start(url, number));
            }
            for (int number = 0; number < PROCESSES; number++) {
                int status = processes.get(number).waitFor();
                assertThat(status).as(Files.readString(log(number))).isZero();
            }
        } finally {
            processes.forEach(Process::destroyForcibly);
        }
    }

    private Process start(String url, int number) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RacingWriters.class.getName(),
                        url,
                        String.valueOf(number))
                .redirectErrorStream(true)
                .redirectOutput(log(number).toFile())
                .start();
    }

    private Path log(int number) {
        return directory.resolve("process" + number + ".log");
    }
}
