package io.lakehouse.sqllogic.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.sqllogic.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every {@code .test} file, or with {@code -Dscripts=TEXT} those whose path contains the text. */
class ScriptsTest {
    /** The folders whose files run once for each table variant. */
    private static final Set<String> PER_VARIANT = Set.of("dml", "transaction");

    @TempDir
    Path scratch;

    @TestFactory
    List<DynamicTest> ownScripts() throws IOException {
        Path folder = TestFiles.projectRoot().resolve("sqllogic-tests/src/test/resources/sql");
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : chosen(folder)) {
            Path name = folder.relativize(file);
            if (PER_VARIANT.contains(name.getName(0).toString())) {
                for (TableVariant variant : TableVariant.values()) {
                    tests.add(test(name + " on " + variant, file, variant));
                }
            } else {
                tests.add(test(name.toString(), file, TableVariant.ICEBERG_DELETION_VECTORS));
            }
        }
        return tests;
    }

    @TestFactory
    List<DynamicTest> externalRegressions() throws IOException {
        return chosen(TestFiles.external("regressions")).stream()
                .map(file -> test("regressions/" + file.getFileName(), file, TableVariant.ICEBERG_DELETION_VECTORS))
                .toList();
    }

    private static List<Path> chosen(Path folder) throws IOException {
        String wanted = System.getProperty("scripts", "");
        return TestFiles.find(folder, ".test").stream()
                .filter(file -> file.toString().contains(wanted))
                .toList();
    }

    private DynamicTest test(String name, Path file, TableVariant variant) {
        return DynamicTest.dynamicTest(name, () -> {
            List<Step> steps = ScriptParser.parse(Files.readString(file));
            List<String> problems = ScriptRunner.run(steps, Files.createTempDirectory(scratch, "warehouse"), variant);
            assertThat(steps).isNotEmpty();
            assertThat(problems)
                    .withFailMessage(() -> name + "\n" + String.join("\n", problems))
                    .isEmpty();
        });
    }
}
