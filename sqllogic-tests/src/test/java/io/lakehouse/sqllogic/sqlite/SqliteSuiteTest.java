package io.lakehouse.sqllogic.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/**
 * SQLite's sqllogictest suite. By default a fixed sample runs. {@code -Dsqlite=all} runs select1-5 and random/*, and
 * {@code -Dsqlite=REGEX} the files that match; {@code -Dsqlite.every=N} then takes one query in N.
 */
class SqliteSuiteTest {
    private static final String ALL = "select\\d|random/.*";
    private static final double REQUIRED_PERCENT = 99.9;

    /** Files, and one in how many of their queries the sample takes. */
    private static final Map<String, Integer> SAMPLE = Map.of(
            "select[123]", 7,
            "select[45]", 19,
            "random/(aggregates|expr|groupby|select)/slt_good_[07]", 11);

    @Test
    void answersAsSqliteDoes() throws Exception {
        Map<String, Integer> files = new TreeMap<>();
        for (Map.Entry<String, Integer> selection : selection().entrySet()) {
            SuiteFiles.matching(selection.getKey()).forEach(file -> files.put(file, selection.getValue()));
        }
        assertThat(files).isNotEmpty();

        Tally tally = run(files);

        System.out.print(tally);
        assertThat(tally.causes()).as("%s", tally).noneMatch(cause -> cause.startsWith(SuiteRun.UNEXPLAINED));
        assertThat(tally.percentPassed()).as("%s", tally).isGreaterThanOrEqualTo(REQUIRED_PERCENT);
    }

    private static Map<String, Integer> selection() {
        String wanted = System.getProperty("sqlite");
        return wanted == null
                ? SAMPLE
                : Map.of(wanted.equals("all") ? ALL : wanted, Integer.getInteger("sqlite.every", 1));
    }

    private static Tally run(Map<String, Integer> files) throws Exception {
        Tally tally = new Tally();
        ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            List<Future<?>> runs = new ArrayList<>();
            files.forEach((file, every) -> runs.add(pool.submit(() -> {
                new SuiteRun(file, tally).run(every);
                return null;
            })));
            for (Future<?> run : runs) {
                run.get();
            }
        } finally {
            pool.shutdownNow();
        }
        return tally;
    }
}
