package io.lakehouse.benchmarks.measure;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options and checks that all benchmarks share. A wrong answer ends one with the exit code 1. */
public abstract class Benchmark implements Callable<Integer> {
    @Option(names = "--threads", description = "For each engine. Default: ${DEFAULT-VALUE}.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--warmups", description = "Rounds that are not timed. Default: ${DEFAULT-VALUE}.")
    private int warmups = 5;

    @Option(names = "--runs", description = "Timed rounds, of which the median counts. Default: ${DEFAULT-VALUE}.")
    private int runs = 5;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec command;

    protected abstract void run() throws Exception;

    @Override
    public final Integer call() throws Exception {
        run();
        return 0;
    }

    protected final int threads() {
        return threads;
    }

    protected final int warmups() {
        return warmups;
    }

    protected final int runs() {
        return runs;
    }

    protected final PrintWriter out() {
        return command.commandLine().getOut();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on our class path.
    protected final void print(String format, Object... values) {
        out().println(String.format(Locale.ROOT, format, values));
    }

    protected final Connection connect(Path warehouse) throws SQLException {
        return Sql.connect(warehouse, threads);
    }

    /** Each contender's median time in milliseconds, over the rounds that the options ask for. */
    protected final double[] inTurns(Work... contenders) throws Exception {
        return Stopwatch.inTurns(warmups, runs, contenders);
    }

    protected static void expect(String subject, Object actual, Object expected) {
        if (!actual.equals(expected)) {
            throw new IllegalStateException(subject + " is " + actual + " instead of " + expected);
        }
    }

    protected static void expectAnswer(String subject, Answer actual, Answer expected) {
        actual.differenceFrom(expected).ifPresent(difference -> {
            throw new IllegalStateException(subject + " gives " + difference);
        });
    }
}
