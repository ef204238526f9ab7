package io.lakehouse.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Runs benchmarks on tiny data for the answers that they check. Their times are not looked at. */
class SmallRunsTest {
    @TempDir
    static Path data;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "load --scale=0.01",
                "fetch --scale=0.01",
                "deletes --rows=10000",
                "upserts --rows=1000 --modes=DELTA_DELETION_VECTORS,HUDI_MOR",
                "deletes --rows=10000 --format=delta",
                "arrow --rows=10000",
                "point --rows=10000 --lookups=10",
                "scaling --divide=200",
                "commits --commits=15"
            })
    void everyAnswerIsRight(String command) {
        List<String> arguments = new ArrayList<>(List.of((command + " --warmups=0 --runs=1").split(" ", -1)));
        if (command.contains("--scale")) {
            arguments.add("--data=" + data);
        }
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);

        int exitCode = new CommandLine(new Benchmarks())
                .setOut(writer)
                .setErr(writer)
                .execute(arguments.toArray(String[]::new));

        assertThat(exitCode).as(output.toString()).isZero();
    }
}
