package io.lakehouse.benchmarks.measure;

import java.util.Arrays;

/** Measures wall-clock time in milliseconds. */
public final class Stopwatch {
    private static final double NANOS_PER_MILLI = 1e6;

    private Stopwatch() {}

    public static double millis(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return millisSince(start);
    }

    public static double millisSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / NANOS_PER_MILLI;
    }

    /** Each contender's median time. They take turns, so that a change in the machine's load falls on all alike. */
    public static double[] inTurns(int warmups, int runs, Work... contenders) throws Exception {
        for (int round = 0; round < warmups; round++) {
            for (Work contender : contenders) {
                contender.run();
            }
        }
        double[][] times = new double[contenders.length][runs];
        for (int run = 0; run < runs; run++) {
            for (int contender = 0; contender < contenders.length; contender++) {
                times[contender][run] = millis(contenders[contender]);
            }
        }
        return Arrays.stream(times).mapToDouble(Stopwatch::median).toArray();
    }

    /** Of an even number of times, the later of the middle two. */
    public static double median(double[] times) {
        return Arrays.stream(times).sorted().toArray()[times.length / 2];
    }
}
