package io.lakehouse.storage.remote;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that mostly wait for the network, so there are more than processors. They end when idle. */
public final class WaitingThreads implements Executor, AutoCloseable {
    private static final int THREADS =
            Math.min(64, Math.max(24, 4 * Runtime.getRuntime().availableProcessors()));
    private static final int IDLE_SECONDS = 10;
    private static final int CLOSE_SECONDS = 3;

    private final ThreadPoolExecutor pool;

    public WaitingThreads(String name) {
        pool = new ThreadPoolExecutor(
                THREADS, THREADS, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread thread = new Thread(task, name);
                    thread.setDaemon(true);
                    return thread;
                });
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
        try {
            pool.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
