package io.lakehouse.benchmarks.measure;

/** Something to time. */
@FunctionalInterface
public interface Work {
    void run() throws Exception;
}
