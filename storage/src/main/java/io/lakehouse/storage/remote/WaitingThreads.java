package io.lakehouse.storage.remote;

import io.lakehouse.storage.work.OwnedThreads;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that mostly wait for the network, so there are more than processors. They end when idle. */
public final class WaitingThreads implements Executor, AutoCloseable {
    private static final int THREADS =
            Math.min(64, Math.max(24, 4 * Runtime.getRuntime().availableProcessors()));
    private static final int IDLE_SECONDS = 10;

    private final OwnedThreads threads;
    private final ThreadPoolExecutor pool;

    public WaitingThreads(String name) {
        threads = new OwnedThreads(name);
        pool = new ThreadPoolExecutor(
                THREADS, THREADS, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads);
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Interrupts the tasks, and runs here those that had not started. By then their calls must fail at once. */
    @Override
    public void close() {
        pool.shutdownNow().forEach(Runnable::run);
        threads.awaitEnd();
    }
}
