package io.lakehouse.interop.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a process that writes, optimizes and vacuums a table of each format, at a random moment, again and again. */
class KilledWriterInteropTest {
    private static final int KILLS = Integer.getInteger("lakehouse.kills", 4);

    @TempDir
    Path warehouse;

    private final Random random = new Random(1);

    @Test
    void whatWasAcknowledgedIsThereAndNothingIsHalfDone() throws SQLException, IOException, InterruptedException {
        try (Connection connection = Sql.connect(warehouse)) {
            Map<Ledger, Long> entries = new EnumMap<>(Ledger.class);
            for (Ledger ledger : Ledger.values()) {
                ledger.create(connection);
                entries.put(ledger, 0L);
            }
            for (int kill = 0; kill < KILLS; kill++) {
                writeUntilKilled(entries);
                for (Ledger ledger : Ledger.values()) {
                    long found = ledger.entries(connection);
                    assertThat(found)
                            .as("%s after kill %d", ledger, kill)
                            .isBetween(entries.get(ledger), entries.get(ledger) + 1);
                    entries.put(ledger, found);
                }
            }
            System.out.println(KILLS + " kills; entries " + entries);
            Sql.execute(connection, "SET vacuum_retention_check = false");
            for (Ledger ledger : Ledger.values()) {
                Sql.execute(connection, ledger.entry(entries.get(ledger) + 1));
                Sql.execute(connection, "VACUUM " + ledger + " RETAIN 0 HOURS");
                assertThat(ledger.entries(connection)).isEqualTo(entries.get(ledger) + 1);
            }
        }
    }

    /** Records the last entry that each ledger acknowledged. */
    private void writeUntilKilled(Map<Ledger, Long> acknowledged) throws IOException, InterruptedException {
        Process writer = ChildJvm.start(ChildJvm.command(ChildJvm.QUICK_START, EndlessWriter.class, warehouse));
        int lastLine = 4 + random.nextInt(24);
        int lines = 0;
        try (BufferedReader output = writer.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                assertThat(line).matches("[A-Z_]+ \\d+");
                String[] words = line.split(" ", -1);
                acknowledged.put(Ledger.valueOf(words[0]), Long.parseLong(words[1]));
                if (++lines == lastLine) {
                    Thread.sleep(random.nextInt(40));
                    // Through the handle, SIGKILL leaves the pipe open, so that the last lines are still read.
                    writer.toHandle().destroyForcibly();
                }
            }
        } finally {
            writer.destroyForcibly().waitFor();
        }
        assertThat(lines).isGreaterThanOrEqualTo(lastLine);
    }
}
