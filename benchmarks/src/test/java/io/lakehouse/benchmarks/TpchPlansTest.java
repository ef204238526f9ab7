package io.lakehouse.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.benchmarks.tpch.TpchBenchmark;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/**
 * Pins the two join orders that are easiest to get wrong. Each join is listed before its probe side, then its build.
 */
class TpchPlansTest {
    private static final Pattern STEP = Pattern.compile("(?<=join inner on ).*?(?=  \\()|(?<=Scan main\\.)\\w+");

    @TempDir
    static Path data;

    @Test
    void customersAndSuppliersDoNotMeetOnTheirNationAlone() {
        assertThat(steps(5))
                .containsExactly(
                        "l_suppkey = s_suppkey AND c_nationkey = s_nationkey",
                        "l_orderkey = o_orderkey",
                        "lineitem",
                        "o_custkey = c_custkey",
                        "orders",
                        "c_nationkey = n_nationkey",
                        "customer",
                        "n_regionkey = r_regionkey",
                        "nation",
                        "region",
                        "supplier");
    }

    @Test
    void aCompositeKeyCountsAsOneForeignKey() {
        assertThat(steps(9))
                .containsExactly(
                        "o_orderkey = l_orderkey",
                        "orders",
                        "l_suppkey = ps_suppkey AND l_partkey = ps_partkey",
                        "lineitem",
                        "ps_suppkey = s_suppkey",
                        "ps_partkey = p_partkey",
                        "partsupp",
                        "part",
                        "s_nationkey = n_nationkey",
                        "supplier",
                        "nation");
    }

    private static List<String> steps(int query) {
        StringWriter output = new StringWriter();
        new CommandLine(new TpchBenchmark())
                .setOut(new PrintWriter(output))
                .execute("--scale=0.02", "--runs=0", "--explain", "--queries=" + query, "--data=" + data);
        return STEP.matcher(output.toString()).results().map(MatchResult::group).toList();
    }
}
