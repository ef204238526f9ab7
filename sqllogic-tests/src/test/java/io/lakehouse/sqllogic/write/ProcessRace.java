package io.lakehouse.sqllogic.write;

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

/**
 * Eight writers in four processes commit to one table: no commit may be lost, and none doubled.
 *
 * @param commitsPerWriter a multiple of 5
 * @param logs a directory for the processes' output
 */
public record ProcessRace(int commitsPerWriter, Path logs) {
    private static final int PROCESSES = 4;

    /** Runs in the empty warehouse of a JDBC URL that has the variant's options. */
    public void run(TableVariant variant, String url) throws SQLException, IOException, InterruptedException {
        int commits = PROCESSES * WRITERS * commitsPerWriter;
        try (Client client = new Client(url)) {
            client.execute("CREATE TABLE t (id BIGINT NOT NULL, n BIGINT)"
                    + (variant.format().equals("hudi") ? " TBLPROPERTIES ('primaryKey' = 'id')" : ""));
            client.execute("INSERT INTO t VALUES (" + COUNTER_ID + ", 0)");
            long versionsBefore = client.number("SELECT count(*) FROM \"t$history\"");

            race(url);

            List<String> inserted = IntStream.range(0, commits)
                    .filter(id -> id % COUNTER_INTERVAL != 0)
                    .mapToObj(id -> id + " " + id / commitsPerWriter)
                    .toList();
            assertThat(client.rows("SELECT id, n FROM t WHERE id >= 0 ORDER BY id"))
                    .isEqualTo(inserted);
            assertThat(client.rows("SELECT n FROM t WHERE id = " + COUNTER_ID))
                    .containsExactly(String.valueOf(commits / COUNTER_INTERVAL));
            assertThat(client.number("SELECT count(DISTINCT committed_at) FROM \"t$history\""))
                    .isEqualTo(versionsBefore + commits);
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
                        String.valueOf(number),
                        String.valueOf(commitsPerWriter))
                .redirectErrorStream(true)
                .redirectOutput(log(number).toFile())
                .start();
    }

    private Path log(int number) {
        return logs.resolve("process" + number + ".log");
    }
}
