package io.lakehouse.planner.option;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Keeps docs/options.md equal to the table of options. {@code -Dlakehouse.docs.write=true} writes it. */
class OptionsPageTest {
    private static final String INTRODUCTION = """
            # Options

            Give options in the URL's query string or in the connection's `Properties`. The URL wins. An unknown name
            is an error in the URL and in `SET`, and is ignored in `Properties`.

            ```
            jdbc:lakehouse:/data/warehouse?schema=shop&memory_limit=2GB
            ```

            <!-- Generated from the table of options by OptionsPageTest. -->
            """;

    private static final String SESSION_SECTION = """

            ## Session options

            These can also be changed by `SET name = value`. `RESET name` and `RESET ALL` go back to the values that the
            connection was opened with. `SHOW name` and `SHOW ALL` give those in force.
            """;

    private static final String CONNECTION_SECTION = """

            ## Connection options

            These are fixed when the connection opens, so that SQL cannot undo them.
            """;

    @Test
    void thePageIsCurrent() throws IOException {
        Path page = findPage();
        String expected = INTRODUCTION
                + SESSION_SECTION
                + table(Option.Scope.SESSION)
                + CONNECTION_SECTION
                + table(Option.Scope.CONNECTION);
        if (Boolean.getBoolean("lakehouse.docs.write")) {
            Files.writeString(page, expected);
        }
        assertThat(page).content().as("run with -Dlakehouse.docs.write=true").isEqualToNormalizingNewlines(expected);
    }

    private static String table(Option.Scope scope) {
        return Options.all().stream()
                .filter(option -> option.scope() == scope)
                .map(OptionsPageTest::row)
                .collect(joining("", "\n| Option | Values | Default | Meaning |\n|---|---|---|---|\n", ""));
    }

    private static String row(Option<?> option) {
        String byDefault = option.defaultText().isEmpty() ? "" : "`" + option.defaultText() + "`";
        return "| `" + option.name() + "` | " + option.type().expectation() + " | " + byDefault + " | "
                + option.description() + " |\n";
    }

    private static Path findPage() {
        Path directory = Path.of("").toAbsolutePath();
        while (!Files.isDirectory(directory.resolve("docs"))) {
            directory = directory.getParent();
        }
        return directory.resolve("docs/options.md");
    }
}
