package io.lakehouse.storage.work;

import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.memory.MemoryAccount;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The resources of one statement that writes or rewrites files.
 *
 * @param spillDirectory where temporary files go; created if need be
 * @param executor lends up to {@code threads - 1} helpers; the caller always works too, so a busy pool only slows
 * @param cancellation throws if the statement should stop
 */
public record WorkContext(
        MemoryAccount memory, Path spillDirectory, Executor executor, int threads, Runnable cancellation) {
    private static final int CALLS_AT_ONCE = 16;

    /** For work that mostly waits for a store: many threads if the location is remote, else the caller alone. */
    public static WorkContext forCallsTo(ObjectStore store, String location) {
        WorkContext serial = serial();
        return store.isRemote(location)
                ? new WorkContext(serial.memory, serial.spillDirectory, store.background(), CALLS_AT_ONCE, () -> {})
                : serial;
    }

    /** The calling thread alone, with no budget and no cancellation. */
    public static WorkContext serial() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        return new WorkContext(MemoryAccount.unlimited(), temporary, Runnable::run, 1, () -> {});
    }

    /** The same resources, for work that is already spread over the threads. */
    public WorkContext withOneThread() {
        return new WorkContext(memory, spillDirectory, executor, 1, cancellation);
    }

    public void checkCancelled() {
        cancellation.run();
    }

    /** Acts on the items side by side. Returns or throws only when no action is running; the first failure wins. */
    public <T> void forEach(List<T> items, Consumer<? super T> action) {
        new ParallelLoop(items.size(), index -> {
                    checkCancelled();
                    action.accept(items.get(index));
                })
                .run(executor, threads);
    }

    /** As {@link #forEach}, with the results in the order of the items. */
    public <T, R> List<R> map(List<T> items, Function<? super T, R> function) {
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        List<Integer> indexes = IntStream.range(0, items.size()).boxed().toList();
        forEach(indexes, index -> results.set(index, function.apply(items.get(index))));
        return indexes.stream().map(results::get).toList();
    }
}
