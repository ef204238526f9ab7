package io.lakehouse.sqllogic.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.sqllogic.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.DynamicTest;

/** The {@code .test} files as tests of a warehouse that is not a local directory. */
public final class Scripts {
    private Scripts() {}

    /**
     * The files of one folder, or with {@code -Dscripts=TEXT} those of them whose path contains the text.
     *
     * @param newWarehouse gives an empty warehouse's location, with a {@code ?} and the options that reach it
     */
    public static List<DynamicTest> in(String folder, TableVariant variant, Supplier<String> newWarehouse)
            throws IOException {
        Path root = TestFiles.projectRoot().resolve("sqllogic-tests/src/test/resources/sql");
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : TestFiles.find(root.resolve(folder), ".test")) {
            if (!file.toString().contains(System.getProperty("scripts", ""))) {
                continue;
            }
            String name = root.relativize(file) + " on " + variant;
            tests.add(DynamicTest.dynamicTest(name, () -> {
                List<Step> steps = ScriptParser.parse(Files.readString(file));
                List<String> problems = ScriptRunner.run(steps, newWarehouse.get(), variant);
                assertThat(problems)
                        .withFailMessage(() -> name + "\n" + String.join("\n", problems))
                        .isEmpty();
            }));
        }
        return tests;
    }
}
