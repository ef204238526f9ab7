package io.lakehouse.benchmarks.suite;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;

/** Prints median times beside a peer's, row by row, and then their totals and the geometric mean of the ratios. */
public final class RatioReport {
    private static final String ROW = "%-12s %14.1f %14.1f %7.2f%n";

    private final PrintWriter out;
    private double ourTotal;
    private double peerTotal;
    private double sumOfLogRatios;
    private int count;

    public RatioReport(PrintWriter out, String peer) {
        this.out = out;
        out.printf("%-12s %14s %14s %7s%n", "", "Lakehouse ms", peer + " ms", "ratio");
    }

    public void add(String name, double[] ourMillis, double[] peerMillis) {
        double ours = median(ourMillis);
        double peer = median(peerMillis);
        out.printf(Locale.ROOT, ROW, name, ours, peer, ours / peer);
        ourTotal += ours;
        peerTotal += peer;
        sumOfLogRatios += Math.log(ours / peer);
        count++;
    }

    public void finish() {
        out.printf(Locale.ROOT, ROW, "total", ourTotal, peerTotal, ourTotal / peerTotal);
        out.printf(Locale.ROOT, "geometric mean of the ratios: %.2f%n", Math.exp(sumOfLogRatios / count));
    }

    private static double median(double[] times) {
        return Arrays.stream(times).sorted().toArray()[times.length / 2];
    }
}
