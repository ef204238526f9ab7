package io.lakehouse.execution.pipeline;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The daemon threads that help every query in the JVM. A query's own thread always works on it too, so it advances
 * however busy the pool is. Threads start when they are first needed, and end when the last user closes.
 */
public final class WorkerPool implements AutoCloseable {
    /** How long a task keeps its thread while other tasks wait. */
    private static final long TIME_SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private static final long IDLE_SECONDS = 60;

    private static @Nullable WorkerPool shared;

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger threadNumbers = new AtomicInteger();
    private final ThreadPoolExecutor executor;
    private int users;

    private WorkerPool() {
        int cores = Runtime.getRuntime().availableProcessors();
        executor = new ThreadPoolExecutor(
                cores,
                Integer.MAX_VALUE,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                this::newThread,
                new ThreadPoolExecutor.DiscardPolicy());
        executor.allowCoreThreadTimeOut(true);
    }

    /** Becomes a user of the pool. Each call must be matched by one {@link #close}. */
    public static synchronized WorkerPool acquire() {
        if (shared == null) {
            shared = new WorkerPool();
        }
        shared.users++;
        return shared;
    }

    private Thread newThread(Runnable work) {
        Thread thread = DeepStack.newThread(work, "lakehouse-worker-" + threadNumbers.incrementAndGet());
        thread.setContextClassLoader(WorkerPool.class.getClassLoader());
        threads.removeIf(other -> other.getState() == Thread.State.TERMINATED);
        threads.add(thread);
        return thread;
    }

    /** Lets the pool grow past the number of cores, for a query that asks for more threads. */
    public synchronized void allowThreads(int count) {
        if (count > executor.getCorePoolSize()) {
            executor.setCorePoolSize(count);
        }
    }

    /** Queues a task, which may never run: the query's own thread must be able to do its work instead. */
    public void submit(Runnable task) {
        executor.execute(task);
    }

    /** Whether a task that got its thread at the given time should go to the back of the queue. */
    boolean shouldYield(long startNanos) {
        return !executor.getQueue().isEmpty() && System.nanoTime() - startNanos > TIME_SLICE_NANOS;
    }

    @Override
    public void close() {
        synchronized (WorkerPool.class) {
            if (--users > 0) {
                return;
            }
            shared = null;
        }
        executor.shutdown();
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
