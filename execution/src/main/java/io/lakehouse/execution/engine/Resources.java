package io.lakehouse.execution.engine;

import io.lakehouse.execution.memory.MemoryBudget;
import java.nio.file.Path;

/**
 * What a statement may use.
 *
 * @param threads how many work on it at once, the caller's included
 * @param memoryLimit in bytes; see {@link MemoryBudget}
 * @param temporaryDirectory created when something is first spilled
 * @param forcesSpilling whether operators go to disk even with a few rows, to test those paths
 * @param pushesDown whether predicates and join filters reach scans, and metadata may answer aggregates
 */
public record Resources(
        int threads, long memoryLimit, Path temporaryDirectory, boolean forcesSpilling, boolean pushesDown) {
    public Resources(int threads, long memoryLimit, Path temporaryDirectory) {
        this(threads, memoryLimit, temporaryDirectory, false, true);
    }

    /** Every core, the default share of the heap, and the JVM's temporary directory. */
    public static Resources defaults() {
        return new Resources(
                Runtime.getRuntime().availableProcessors(),
                MemoryBudget.shared().defaultLimit(),
                Path.of(System.getProperty("java.io.tmpdir")));
    }

    public Resources spillingEverything() {
        return new Resources(threads, memoryLimit, temporaryDirectory, true, pushesDown);
    }

    public Resources withoutPushdown() {
        return new Resources(threads, memoryLimit, temporaryDirectory, forcesSpilling, false);
    }
}
