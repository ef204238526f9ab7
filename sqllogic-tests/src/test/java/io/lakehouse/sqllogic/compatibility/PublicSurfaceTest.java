package io.lakehouse.sqllogic.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Holds the public classes, the options and the shell's flags to a recorded list, which only ever grows. */
class PublicSurfaceTest {
    private static final Path RECORD = FixtureWriter.FOLDER.resolve("public-surface.txt");
    private static final String FLAG = "lakehouse.surface.write";

    @Test
    void nothingIsRemovedAndEverythingIsRecorded() throws IOException {
        Set<String> present = PublicSurface.lines();
        Set<String> recorded = new TreeSet<>(Files.readAllLines(RECORD));
        assertThat(without(recorded, present))
                .as("promises that were removed or changed, and must be restored")
                .isEmpty();
        if (Boolean.getBoolean(FLAG)) {
            Files.writeString(RECORD, String.join("\n", present) + "\n");
        } else {
            assertThat(without(present, recorded))
                    .as("new promises; record them with -D%s=true", FLAG)
                    .isEmpty();
        }
    }

    private static Set<String> without(Set<String> lines, Set<String> others) {
        Set<String> rest = new TreeSet<>(lines);
        rest.removeAll(others);
        return rest;
    }
}
