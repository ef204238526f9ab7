package io.lakehouse.sqllogic.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.io.StoredObject;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks that life goes on in a warehouse after a fault: it takes writes, and VACUUM clears the litter alone. */
final class Recovery {
    private static final Duration BEYOND_EVERY_RETENTION = Duration.ofDays(40);

    /**
     * What the formats keep though no query of the newest version reads it, the note on a cloned table, and the file to
     * be converted.
     */
    private static final Pattern BOOKKEEPING = Pattern.compile(
            ".*/(plain/rows\\.parquet|view-metadata/.*|metadata/(v\\d+\\.metadata\\.json|version-hint\\.text)"
                    + "|_delta_log/(\\d+\\.json|\\d+\\.checkpoint[^/]*|_last_checkpoint)"
                    + "|\\.hoodie/timeline/(history/.*|\\d+[^/]*)|\\.hoodie/\\.locks/lakehouse\\.lock"
                    + "|\\.hoodie_partition_metadata|\\.cloned/[0-9a-f-]{36})");

    private Recovery() {}

    static void check(Machine machine, List<String> tables) {
        Observation written;
        try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
            for (String table : tables) {
                String rows = "SELECT id, v FROM " + table;
                int count = process.run(rows).size();
                process.run("INSERT INTO " + table + " (id, v, p) VALUES (99, 990, 1)");
                assertThat(process.run(rows))
                        .as("the rows after the next write")
                        .hasSize(count + 1)
                        .contains(List.of(99, 990));
            }
            written = Observation.of(process);
            machine.pass(BEYOND_EVERY_RETENTION);
            tables.forEach(table -> process.run("VACUUM " + table));
            process.run("VACUUM TRASH");
        }
        checkExactlyTheNeededFilesRemain(machine, written);
    }

    /** A file is needed if a new process opens it to answer the questions. */
    private static void checkExactlyTheNeededFilesRemain(Machine machine, Observation expected) {
        Machine.forgetCaches();
        Set<String> opened = new HashSet<>();
        Fate recorder = call -> {
            if (call.reads()) {
                opened.add(call.location());
            }
            return Fault.NONE;
        };
        try (SimulatedProcess process = new SimulatedProcess(machine, recorder)) {
            assertThat(Observation.of(process).present())
                    .as("the state after VACUUM")
                    .isEqualTo(expected.present());
        }
        List<String> litter = machine.disk().listRecursively(Machine.WAREHOUSE).stream()
                .map(StoredObject::location)
                .filter(file ->
                        !opened.contains(file) && !BOOKKEEPING.matcher(file).matches())
                .toList();
        assertThat(litter).as("the litter after VACUUM").isEmpty();
    }
}
