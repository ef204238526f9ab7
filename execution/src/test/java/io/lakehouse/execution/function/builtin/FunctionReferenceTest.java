package io.lakehouse.execution.function.builtin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/functions.md equal to the registry. Run with {@code -Dupdate-docs=true} to write the page. */
class FunctionReferenceTest {
    private static final String INTRODUCTION = """
            # Functions

            Names ignore case. A null argument gives null unless the description says otherwise, and overflow and division by
            zero are errors. Positions count characters or elements from 1.
            Regular expressions have [RE2's syntax](https://github.com/google/re2/wiki/Syntax). [Types](types.md) has the
            rules for casts and arithmetic, and [Limits](limits.md) the largest values and patterns.

            <!-- Generated from the function registry by FunctionReferenceTest with -Dupdate-docs=true. -->
            """;

    @Test
    void thePageListsEveryFunction() throws IOException {
        Path page = projectRoot().resolve("docs/functions.md");
        String expected = INTRODUCTION
                + Arrays.stream(FunctionCategory.values())
                        .map(FunctionReferenceTest::section)
                        .collect(joining());
        if (Boolean.getBoolean("update-docs")) {
            Files.writeString(page, expected);
        }
        assertThat(Files.readString(page))
                .as("run this test with -Dupdate-docs=true")
                .isEqualToNormalizingNewlines(expected);
    }

    @Test
    void everyFunctionIsDescribed() {
        assertThat(BuiltinFunctions.registry().definitions())
                .noneMatch(function ->
                        function.description().isEmpty() || function.usage().isEmpty());
    }

    @Test
    void theJdbcEscapeSetIsComplete() {
        String names = """
                ABS ACOS ASIN ATAN ATAN2 CEILING COS COT DEGREES EXP FLOOR LOG LOG10 MOD PI POWER RADIANS RAND ROUND SIGN
                SIN SQRT TAN TRUNCATE ASCII CHAR CHAR_LENGTH CHARACTER_LENGTH CONCAT DIFFERENCE INSERT LCASE LEFT LENGTH
                LOCATE LTRIM OCTET_LENGTH POSITION REPEAT REPLACE RIGHT RTRIM SOUNDEX SPACE SUBSTRING UCASE CURRENT_DATE
                CURRENT_TIME CURRENT_TIMESTAMP CURDATE CURTIME DAYNAME DAYOFMONTH DAYOFWEEK DAYOFYEAR HOUR MINUTE MONTH
                MONTHNAME NOW QUARTER SECOND TIMESTAMPADD TIMESTAMPDIFF WEEK YEAR DATABASE IFNULL USER
                """;
        assertThat(BuiltinFunctions.registry().definitions().stream()
                        .flatMap(function -> function.jdbcNames().stream()))
                .containsExactlyInAnyOrder(names.strip().split("\\s+"));
    }

    private static String section(FunctionCategory category) {
        return BuiltinFunctions.registry().definitions().stream()
                .filter(function -> function.category() == category)
                .map(FunctionReferenceTest::tableRow)
                .collect(joining(
                        "",
                        "\n## " + category.title() + "\n\n| Function | Result | Other names |\n|---|---|---|\n",
                        ""));
    }

    private static String tableRow(FunctionDefinition function) {
        String otherNames = Stream.concat(
                        function.aliases().stream(),
                        function.jdbcNames().stream().map(name -> "{fn " + name + "}"))
                .map(name -> "`" + name + "`")
                .collect(joining(", "));
        return Stream.of("`" + function.usage() + "`", function.description(), otherNames)
                .map(cell -> cell.replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n"));
    }

    private static Path projectRoot() {
        Path directory = Path.of("").toAbsolutePath();
        return Files.isDirectory(directory.resolve("docs")) ? directory : directory.getParent();
    }
}
