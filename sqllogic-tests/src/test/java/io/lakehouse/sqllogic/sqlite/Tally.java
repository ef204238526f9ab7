package io.lakehouse.sqllogic.sqlite;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Counts the queries that pass, and those that fail by their cause. Thread-safe. */
final class Tally {
    private static final int EXAMPLES_PER_CAUSE = Integer.getInteger("sqlite.examples", 3);

    private final Map<String, List<String>> examplesByCause = new TreeMap<>();
    private final Map<String, Integer> failuresByCause = new TreeMap<>();
    private int passed;
    private int failed;

    synchronized void pass() {
        passed++;
    }

    synchronized void fail(String cause, String example) {
        failed++;
        if (failuresByCause.merge(cause, 1, Integer::sum) <= EXAMPLES_PER_CAUSE) {
            examplesByCause.computeIfAbsent(cause, added -> new ArrayList<>()).add(example);
        }
    }

    synchronized double percentPassed() {
        return 100.0 * passed / (passed + failed);
    }

    synchronized List<String> causes() {
        return List.copyOf(failuresByCause.keySet());
    }

    @Override
    public synchronized String toString() {
        StringBuilder report = new StringBuilder(String.format(
                Locale.ROOT, "%,d of %,d queries pass (%.3f%%)%n", passed, passed + failed, percentPassed()));
        failuresByCause.forEach((cause, count) -> {
            report.append(String.format(Locale.ROOT, "%,8d  %s%n", count, cause));
            examplesByCause.get(cause).forEach(example -> report.append(example.indent(12)));
        });
        return report.toString();
    }
}
