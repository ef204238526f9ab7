package io.lakehouse.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.benchmarks.tpcds.TpcdsBenchmark;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class TpcdsAnswersTest {
    /** Below this scale some queries divide by a total of zero, which is an error here and not in DuckDB. */
    @Test
    void everyQueryGivesDuckDbsAnswer(@TempDir Path data) {
        StringWriter output = new StringWriter();
        new CommandLine(new TpcdsBenchmark())
                .setOut(new PrintWriter(output))
                .execute("--scale=0.05", "--runs=0", "--data=" + data);
        assertThat(output.toString()).contains("103 of 103 answers equal DuckDB's");
    }
}
