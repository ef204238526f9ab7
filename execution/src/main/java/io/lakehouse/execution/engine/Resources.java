package io.lakehouse.execution.engine;

import io.lakehouse.execution.memory.MemoryBudget;
import java.nio.file.Path;

/**
 * What a statement may use.
 *
 * @param threads how many work on it at once, the caller's included
 * @param memoryLimit in bytes; see {@link MemoryBudget}
 * @param temporaryDirectory created when something is first spilled
 */
public record Resources(int threads, long memoryLimit, Path temporaryDirectory) {
    /** Every core, the default share of the heap, and the JVM's temporary directory. */
    public static Resources defaults() {
        return new Resources(
                Runtime.getRuntime().availableProcessors(),
                MemoryBudget.shared().defaultLimit(),
                Path.of(System.getProperty("java.io.tmpdir")));
    }
}
