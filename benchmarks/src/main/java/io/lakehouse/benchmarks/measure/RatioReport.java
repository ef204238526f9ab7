package io.lakehouse.benchmarks.measure;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Prints times beside those that they are compared with, row by row. */
public final class RatioReport {
    private static final String ROW = "%-28s %18.2f %18.2f %8.3f%n";

    private final PrintWriter out;
    private final Map<String, Double> ratios = new LinkedHashMap<>();
    private double total;
    private double baselineTotal;

    public RatioReport(PrintWriter out, String subject, String baseline) {
        this.out = out;
        out.printf("%-28s %18s %18s %8s%n", "", subject + " ms", baseline + " ms", "ratio");
    }

    public void add(String name, double millis, double baselineMillis) {
        out.printf(Locale.ROOT, ROW, name, millis, baselineMillis, millis / baselineMillis);
        ratios.put(name, millis / baselineMillis);
        total += millis;
        baselineTotal += baselineMillis;
    }

    /** Prints the totals and the geometric mean of the ratios. */
    public void summarize() {
        double meanOfLogs =
                ratios.values().stream().mapToDouble(Math::log).average().orElseThrow();
        out.printf(Locale.ROOT, ROW, "total", total, baselineTotal, total / baselineTotal);
        out.printf(Locale.ROOT, "geometric mean of the ratios: %.2f%n", Math.exp(meanOfLogs));
    }

    /** By name, in the order of the rows. */
    public Map<String, Double> ratios() {
        return Collections.unmodifiableMap(ratios);
    }
}
