package io.lakehouse.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.benchmarks.tpch.TpchBenchmark;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class TpchAnswersTest {
    @Test
    void everyQueryGivesDuckDbsAnswer(@TempDir Path data) {
        StringWriter output = new StringWriter();
        new CommandLine(new TpchBenchmark())
                .setOut(new PrintWriter(output))
                .execute("--scale=0.02", "--runs=0", "--data=" + data);
        assertThat(output.toString()).contains("22 of 22 answers equal DuckDB's");
    }
}
