package io.lakehouse.storage.work;

import java.time.Duration;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * Makes the daemon threads of a pool, and waits for their end. A pool reports its termination while its last thread is
 * still alive, and a host that looks for threads just after closing would find that one.
 */
public final class OwnedThreads implements ThreadFactory {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final ThreadFactory factory;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    public OwnedThreads(String name) {
        this(work -> new Thread(work, name));
    }

    public OwnedThreads(ThreadFactory factory) {
        this.factory = factory;
    }

    @Override
    public Thread newThread(Runnable work) {
        Thread thread = factory.newThread(work);
        thread.setDaemon(true);
        thread.setContextClassLoader(OwnedThreads.class.getClassLoader());
        threads.removeIf(other -> other.getState() == Thread.State.TERMINATED);
        threads.add(thread);
        return thread;
    }

    /** Call after the pool has been shut down. Gives up after a few seconds, or when interrupted. */
    public void awaitEnd() {
        awaitEnd(threads);
    }

    /** The same for threads that a library has made. */
    public static void awaitEnd(Collection<Thread> ending) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            for (Thread thread : ending) {
                if (!thread.equals(Thread.currentThread())) {
                    TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
